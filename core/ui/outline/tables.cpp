// Every kind of figure as a table, a sentence or a control.
#include "format/value_text.hpp"
#include "text/numbers.hpp"
#include "ui/formula.hpp"
#include "ui/outline/outline.hpp"

namespace dikkat {
namespace {

constexpr int kPageRows = 16;
constexpr int kPageColumns = 12;

struct TableSource {
  int rows = 0;
  int columns = 0;
  std::function<std::string(int)> row_label;
  std::function<std::string(int)> column_label;
  std::function<Json(int, int)> entry;
  std::string corner;
  std::function<Json(int)> choice;  // for rows that can be chosen
};

class Tabulator {
 public:
  Tabulator(const Outliner& outliner, std::string key)
      : out_(outliner), text_(outliner.text), trace_(*outliner.workspace.trace()), key_(std::move(key)) {}

  Json operator()(const MatrixFigure& figure) const {
    return matrix(figure.tensor, figure.plane, figure.transposed, figure.visible_rows);
  }
  Json operator()(const LinesFigure& figure) const {
    return matrix(figure.tensor, std::max(figure.plane, 0), false, figure.visible_rows);
  }
  Json operator()(const FieldFigure& figure) const { return matrix(figure.tensor, 0, false, 0); }
  Json operator()(const BarsFigure& figure) const { return series(figure.series, figure.columns); }
  Json operator()(const PlotFigure& figure) const { return series(figure.series, {}); }
  Json operator()(const GroupsFigure& /*figure*/) const { return Json::object(); }
  Json operator()(const GalleryFigure& /*figure*/) const { return Json::object(); }
  Json operator()(const HeadsFigure& /*figure*/) const { return Json::object(); }
  Json operator()(const StreamFigure& figure) const { return object({{"note", text_(figure.source)}}); }
  Json operator()(const NoteFigure& figure) const { return object({{"note", text_(figure.text)}}); }
  Json operator()(const SentenceFigure& figure) const { return choice(figure.parameter); }
  Json operator()(const FlowFigure& figure) const { return choice(figure.parameter); }
  Json operator()(const ButtonFigure& figure) const {
    return object({{"button", figure.name}, {"label", text_(figure.label)}});
  }

  Json operator()(const HistogramFigure& figure) const {
    const Tensor& tensor = trace_[figure.tensor];
    const Matrix& edges = trace_[figure.tensor + "_edges"].values;
    return table({tensor.columns(), tensor.rows(),
                  [&](int bin) { return fixed_text(edges(0, bin)) + " … " + fixed_text(edges(0, bin + 1)); },
                  [&](int row) { return label(tensor, tensor.row_axis, row); },
                  [&](int bin, int row) { return out_.cell({tensor.name, {0, row, bin}}); }});
  }

  Json operator()(const ChipsFigure& figure) const {
    const Tensor& tensor = trace_[figure.tensor];
    const auto name = [&](int i) {
      return figure.texts.empty() ? tensor.column_axis.label(i)
                                  : text_(tensor.column_axis.place(i)) + ": " + figure.texts[i];
    };
    return table({tensor.columns(), 1, name, [&](int) { return label(tensor, {.name = ""}, 0); },
                  [&](int i, int) { return out_.cell({tensor.name, {figure.plane, figure.row, i}}); }});
  }

  // The weights over the grid. Boxes are in a table of their own.
  Json operator()(const PictureFigure& figure) const {
    const int row = figure.tiles.front().row;
    if (figure.tiles.size() > 1 || row < 0) return Json::object();
    const auto number = [](int position) { return std::to_string(position + 1); };
    return table({figure.down, figure.across, number, number,
                  [&](int y, int x) { return out_.cell({figure.tensor, {0, row, y * figure.across + x}}); }});
  }

  Json operator()(const PlaneFigure& figure) const {
    const Tensor& first = trace_[figure.vectors.front().tensor];
    const std::array columns{figure.x_column, figure.y_column};
    const auto name = [&](int row) {
      const PlaneFigure::Vector& vector = figure.vectors[row];
      return vector.label.key.empty() ? trace_[vector.tensor].row_axis.label(vector.row) : text_(vector.label);
    };
    return table({count_of(figure.vectors), std::min(2, first.columns()), name,
                  [&](int axis) { return label(first, first.column_axis, columns[axis]); },
                  [&](int row, int axis) {
                    return out_.cell({figure.vectors[row].tensor, {0, figure.vectors[row].row, columns[axis]}});
                  }});
  }

  Json operator()(const TableFigure& figure) const {
    const auto words = [&](const TableFigure::Entry& entry) {
      return entry.message.key.empty() ? entry.text : text_(entry.message);
    };
    TableSource source{figure.rows,
                       count_of(figure.header) - 1,
                       [&](int row) { return words(figure.row(row).front()); },
                       [&](int column) { return text_(figure.header[column + 1]); },
                       [&](int row, int column) {
                         const TableFigure::Entry entry = figure.row(row)[column + 1];
                         return entry.cell ? out_.cell(*entry.cell) : object({{"text", words(entry)}});
                       },
                       text_(figure.header.front())};
    if (figure.sets) source.choice = [&](int row) { return row_choice(figure, row); };
    return table(source);
  }

 private:
  Json row_choice(const TableFigure& figure, int row) const {
    Json sets = Json::object();
    Words places;
    for (const auto& [name, value] : figure.sets(row)) {
      const std::string typed = plain_text(trace_.params().parameter(name), value);
      sets[name] = typed;
      places.push_back(text_("param." + name + ".label") + " " + typed);
    }
    return object({{"sets", sets}, {"label", join(places, text_("formula.comma"))}, {"chosen", row == figure.chosen}});
  }

  Json choice(const std::string& parameter) const {
    return object({{"control", out_.control(out_.workspace.params().parameter(parameter))}});
  }

  std::string label(const Tensor& tensor, const Axis& axis, int position) const {
    if (axis.name.empty()) return text_("value." + tensor.topic + ".title", tensor.facts);
    return axis.labels && !axis.counts ? axis.label(position, text_) : text_(axis.place(position));
  }

  Json matrix(const std::string& name, int plane, bool transposed, int visible_rows) const {
    const Tensor& tensor = trace_[name];
    const int rows = visible_rows > 0 ? std::min(visible_rows, tensor.rows()) : tensor.rows();
    TableSource source{rows, tensor.columns(), [&](int row) { return label(tensor, tensor.row_axis, row); },
                       [&](int column) { return label(tensor, tensor.column_axis, column); },
                       [&](int row, int column) {
                         return out_.cell({name, transposed ? Index{plane, column, row} : Index{plane, row, column}});
                       }};
    if (tensor.row_axis.role == Role::kQuery && !transposed)
      source.corner = text_("role.query") + " ↓ " + text_("role.key") + " →";
    if (transposed) {
      std::swap(source.rows, source.columns);
      std::swap(source.row_label, source.column_label);
    }
    Json json = table(source);
    if (tensor.is_input() && out_.workspace.params().given(tensor.parameter)) json["revert"] = tensor.parameter;
    return json;
  }

  Json series(const std::vector<Series>& all, const std::vector<int>& chosen) const {
    const Tensor& first = trace_[all.front().tensor];
    const auto column_of = [&](int row) { return chosen.empty() ? row : chosen[row]; };
    return table({chosen.empty() ? first.columns() : count_of(chosen), count_of(all),
                  [&](int row) { return label(first, first.column_axis, column_of(row)); },
                  [&](int i) { return all[i].label.key.empty() ? label(first, {.name = ""}, 0) : text_(all[i].label); },
                  [&](int row, int i) { return out_.cell({all[i].tensor, {0, all[i].row, column_of(row)}}); }});
  }

  // A large table is given a page at a time.
  Json table(const TableSource& source) const {
    const Json asked = out_.corners.value(key_, Json::array({0, 0}));
    const auto start = [](int wanted, int count, int page) {
      return std::clamp(wanted, 0, std::max(count - 1, 0)) / page * page;
    };
    const int top = start(asked.at(0), source.rows, kPageRows);
    const int left = start(asked.at(1), source.columns, kPageColumns);
    const int bottom = std::min(top + kPageRows, source.rows);
    const int right = std::min(left + kPageColumns, source.columns);
    Json json = object({{"key", key_}, {"corner", source.corner}, {"columns", Json::array()}, {"rows", Json::array()}});
    for (int column = left; column < right; ++column) json["columns"].push_back(source.column_label(column));
    for (int row = top; row < bottom; ++row) {
      Json cells = Json::array();
      for (int column = left; column < right; ++column) cells.push_back(source.entry(row, column));
      json["rows"].push_back(object({{"label", source.row_label(row)}, {"cells", std::move(cells)}}));
      if (source.choice) json["rows"].back()["choice"] = source.choice(row);
    }
    if (source.rows <= kPageRows && source.columns <= kPageColumns) return object({{"table", std::move(json)}});

    Facts facts;
    for (const auto& [name, value] : {std::pair("top", top + 1),
                                      {"bottom", bottom},
                                      {"rows", source.rows},
                                      {"left", left + 1},
                                      {"right", right},
                                      {"columns", source.columns}}) {
      facts.emplace_back(name, std::to_string(value));
    }
    json["range"] = text_("text-view.range", facts);
    const auto offer = [&](const char* way, bool exists, int row, int column) {
      json["pages"][way] = exists ? Json::array({row, column}) : Json();
    };
    if (source.rows > kPageRows) offer("up", top > 0, top - kPageRows, left);
    if (source.rows > kPageRows) offer("down", bottom < source.rows, bottom, left);
    if (source.columns > kPageColumns) offer("left", left > 0, top, left - kPageColumns);
    if (source.columns > kPageColumns) offer("right", right < source.columns, top, right);
    return object({{"table", std::move(json)}});
  }

  const Outliner& out_;
  const Messages& text_;
  const Trace& trace_;
  std::string key_;
};

}  // namespace

Json Outliner::cell(const Cell& cell) const {
  const Tensor& tensor = (*workspace.trace())[cell.tensor];
  const std::array indices{cell.at.plane, cell.at.row,
                           tensor.rank == 1 ? cell.at.row + cell.at.column : cell.at.column};
  std::string path = tensor.name;
  for (const int index : std::span(indices).last(tensor.rank)) path += "." + std::to_string(index);
  Json json = object({{"text", asked.text(tensor, cell.at)}, {"cell", cell_to_json(cell)}, {"path", path}});
  if (tensor.is_input()) json["input"] = exact_text(tensor.at(cell.at));
  if (tensor.is_edited(cell.at)) json["state"] = "edited";
  if (tensor.is_masked(cell.at)) json["state"] = "masked";
  return json;
}

Json Outliner::figure(const Figure& figure, const std::string& key) const {
  Json json = std::visit(Tabulator(*this, key), figure.body);
  json["name"] = figure.name;
  json["title"] = figure.title(text);
  json["caption"] = figure.caption(text);
  return json;
}

}  // namespace dikkat
