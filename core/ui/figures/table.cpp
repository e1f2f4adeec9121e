// Rows of words and traced numbers. Only the rows in view are made.
#include <algorithm>
#include <numeric>

#include "format/value_text.hpp"
#include "ui/figures/common.hpp"
#include "ui/widgets/scroll_bar.hpp"

namespace dikkat {
namespace {

constexpr int kVisibleRows = 8;
constexpr float kTableHead = 24;
constexpr float kCellPadding = 4;

using TableRow = std::vector<TableSpec::Entry>;

std::string entry_text(const Context& context, const TableSpec::Entry& entry) {
  if (entry.cell) return context.asked.text(context.trace()[entry.cell->tensor], entry.cell->at);
  return entry.message.key.empty() ? entry.text : context.text(entry.message);
}

int visible_rows(const Context& context, const TableSpec& spec) {
  return context.is_export ? spec.rows : std::min(spec.rows, kVisibleRows);
}

std::vector<TableRow> rows_from(const Context& context, const TableSpec& spec, int first) {
  std::vector<TableRow> rows;
  const int end = std::min(spec.rows, first + visible_rows(context, spec));
  for (int row = first; row < end; ++row) rows.push_back(spec.row(row));
  return rows;
}

std::vector<float> natural_widths(const Context& context, const TableSpec& spec, const std::vector<TableRow>& rows) {
  std::vector<float> widths;
  for (const Message& title : spec.header)
    widths.push_back(text_width(context.text(title), font::kSmall) + 2 * kCellPadding);
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(
          widths[i], text_width(entry_text(context, row[i]), font::kSmall.bolder(row[i].strong)) + 2 * kCellPadding);
    }
  }
  return widths;
}

float total_of(const std::vector<float>& widths) { return std::accumulate(widths.begin(), widths.end(), 0.0F); }

// Spare room is shared evenly. A lack of it is taken from the widest columns.
void fit_widths(std::vector<float>& widths, float room) {
  const float spare = room - total_of(widths);
  for (float& width : widths) width += std::max(spare, 0.0F) / real(widths.size());
  for (int round = 0; round < 40 && total_of(widths) > room + 0.5F; ++round) {
    float& widest = *std::ranges::max_element(widths);
    widest -= std::min(total_of(widths) - room, widest / 6);
  }
}

void draw_entry(Ui& ui, const TableSpec::Entry& entry, const Rect& rect) {
  Color ink = entry.strong ? ui.theme.accent : ui.theme.text;
  if (entry.wrong) ink = ui.theme.danger;
  std::optional<Color> fill;
  if (entry.cell) {
    const Tensor& tensor = ui.trace()[entry.cell->tensor];
    const float value = tensor.at(entry.cell->at);
    if (tensor.scale == Scale::kUnit && !ui.asked.hides(tensor, entry.cell->at)) {
      fill = ui.theme.fill(Scale::kUnit, value);
      ui.paint.fill(inset(rect, 1, 2), *fill, 4);
    }
    if (value == -kInfinity) ui.paint.hatch(inset(rect, 2, 3), ui.theme.hatch);
    if (shown_in(ui, tensor.name) == entry.cell->at) ui.paint.outline(inset(rect, 0, 1), ui.theme.text, 5, 2);
  }
  const std::string text = entry_text(ui, entry);
  if (fill) return ui.paint.label_on(*fill, rect, text, font::kSmall.bolder(entry.strong), ui.theme);
  const auto lines = wrap(text, font::kSmall.bolder(entry.strong), rect.width() - 2 * kCellPadding, 2);
  if (rect.height() > 40 && lines.size() > 1) {
    const Rect first = box(rect.min + Point(kCellPadding - 1, 4), rect.width() - kCellPadding, 17);
    ui.paint.label(first, lines[0], font::kSmall.bolder(entry.strong), ink);
    ui.paint.label(box(first.bottom_left(), first.width(), 17),
                   std::string_view(text).substr(lines[1].data() - text.data()), font::kSmall.bolder(entry.strong),
                   ink);
    return;
  }
  ui.paint.label(inset(rect, kCellPadding - 1, 0), text, font::kSmall.bolder(entry.strong), ink,
                 entry.cell ? Align::kCenter : Align::kLeft);
}

// Moves the choice by `step` rows, or to the top row if it is out of view. Returns the position that shows it.
float step_choice(Ui& ui, const TableSpec& spec, int step, float position, int visible) {
  const int top = static_cast<int>(std::max(position, 0.0F));
  const bool in_view = spec.chosen >= top && spec.chosen < top + visible;
  const int row = std::clamp(in_view ? spec.chosen + step : top, 0, spec.rows - 1);
  ui.workspace.set_all(spec.sets(row));
  return real(std::clamp(top, row - visible + 1, row));
}

class ArrangedTable : public ArrangedFigure {
 public:
  ArrangedTable(const Context& context, const std::string& name, const TableSpec& spec, const Slot& slot)
      : name_(name),
        spec_(spec),
        visible_(visible_rows(context, spec)),
        // On a phone, long text takes two lines.
        pitch_(slot.width < spec.width ? 42 : std::min(slot.room.stretched(30, 23), 36.0F)),
        body_(0, 0, slot.width - (scrolls() ? 10 : 0), real(visible_) * pitch_) {}

  float height() const override { return body_.height(); }

  void hit(Ui& ui) override {
    hit_ = ui.item(name_, "", body_, scrolls() || spec_.sets);
    scroll(ui);
    make_rows(ui);
    for (int row = 0; row < count_of(rows_); ++row) {
      Rect line = line_of(row);
      if (spec_.sets) {
        hit_.point();
        if (hit_.tapped && line.contains(ui.input.pointer())) ui.workspace.set_all(spec_.sets(first_ + row));
        ui.anchor(name_, "row-" + std::to_string(first_ + row + 1), line);
      }
      for (std::size_t i = 0; i < widths_.size(); ++i) {
        const Rect rect = cut_left(line, widths_[i]);
        const std::optional<Cell>& cell = rows_[row][i].cell;
        if (cell && rect.contains(ui.input.pointer())) select_by_pointer(ui, hit_, *cell);
        if (cell) register_cell(ui, *cell, rect);
      }
    }
  }

  void paint(Ui& ui) override {
    if (widths_.empty()) make_rows(ui);
    ui.focus_ring(hit_, body_, 4);
    Rect head = box(0, -kTableHead, body_.width(), kTableHead);
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const bool numbers = !rows_.empty() && rows_.front()[i].cell;
      ui.paint.label(inset(cut_left(head, widths_[i]), kCellPadding - 1, 0), ui.text(spec_.header[i]), font::kSmall,
                     ui.theme.muted, numbers ? Align::kCenter : Align::kLeft);
    }
    for (int row = 0; row < count_of(rows_); ++row) {
      Rect line = line_of(row);
      ui.paint.rule(line.min, line.width(), ui.theme.border);
      const bool chosen = first_ + row == spec_.chosen;
      const bool pointed = hit_.hovered && !Input::touch() && line.contains(ui.input.pointer());
      if (spec_.sets && !ui.is_export && (chosen || pointed))
        ui.paint.fill(inset(line, 0, 1), chosen ? ui.theme.accent_soft : ui.theme.track, 5);
      for (std::size_t i = 0; i < widths_.size(); ++i) draw_entry(ui, rows_[row][i], cut_left(line, widths_[i]));
    }
  }

 private:
  bool scrolls() const { return spec_.rows > visible_; }
  Rect line_of(int row) const { return box(0, real(row) * pitch_, body_.width(), pitch_); }

  void scroll(Ui& ui) const {
    float& position = view_of(ui, name_).corner.y;
    const float most = real(spec_.rows - visible_);
    position += take_scroll(ui, hit_, position, most).y / pitch_;
    if (const auto arrow = hit_.focused ? ui.input.arrow() : std::nullopt) {
      const int step = arrow->y + arrow->x * visible_;
      position = spec_.sets ? step_choice(ui, spec_, step, position, visible_) : position + real(step);
    }
    DragStart& start = ui.memory.of<DragStart>();
    if (hit_.pressed) start = {.corner = {0, position}};
    if (hit_.dragging) position = start.corner.y - (ui.input.pointer().y - ui.input.pressed_at().y) / pitch_;
    if (scrolls() && hit_.focused) ui.input.grab_touches(body_);
    scroll_bar(ui, name_, "scroll-y", box(body_.top_right(), 10, std::max(body_.height(), 11.0F)), real(visible_),
               real(spec_.rows), position);
    position = clamped(position, 0.0F, most);
  }

  void make_rows(const Ui& ui) {
    first_ = static_cast<int>(clamped(view_of(ui, name_).corner.y, 0.0F, real(spec_.rows - visible_)));
    rows_ = rows_from(ui, spec_, first_);
    widths_ = natural_widths(ui, spec_, rows_);
    fit_widths(widths_, body_.width());
  }

  const std::string& name_;
  const TableSpec& spec_;
  int visible_;
  float pitch_;
  Rect body_;
  int first_ = 0;
  std::vector<TableRow> rows_;  // those in view
  std::vector<float> widths_;
  Hit hit_;
};

// For the text view: what choosing this row sets.
Json row_choice(const Outliner& out, const TableSpec& spec, int row) {
  Json sets = Json::object();
  Words places;
  for (const auto& [name, value] : spec.sets(row)) {
    const std::string typed = plain_text(out.trace().params().parameter(name), value);
    sets[name] = typed;
    places.push_back(out.text("param." + name + ".label") + " " + typed);
  }
  return object({{"sets", sets}, {"label", join(places, out.text("formula.comma"))}, {"chosen", row == spec.chosen}});
}

class TableFigure : public Figure {
 public:
  explicit TableFigure(TableSpec spec) : spec_(std::move(spec)) {}

  Extent measure(const Context& context, Room room) const override {
    if (spec_.width > 0)
      return {.width = std::min(room.width, spec_.width), .widest = spec_.width + 100, .head = kTableHead};
    const float natural = total_of(natural_widths(context, spec_, rows_from(context, spec_, 0))) +
                          (spec_.rows > visible_rows(context, spec_) ? 10 : 0);
    return {.width = std::min({natural, room.width, 480.0F}),
            .widest = natural + 30 * real(spec_.header.size()),
            .head = kTableHead};
  }
  std::unique_ptr<ArrangedFigure> arrange(const Context& context, const Slot& slot) const override {
    return std::make_unique<ArrangedTable>(context, name, spec_, slot);
  }
  Json outline(const Outliner& out) const override {
    const auto words = [&](const TableSpec::Entry& entry) {
      return entry.message.key.empty() ? entry.text : out.text(entry.message);
    };
    TableSource source{spec_.rows,
                       count_of(spec_.header) - 1,
                       [&](int row) { return words(spec_.row(row).front()); },
                       [&](int column) { return out.text(spec_.header[column + 1]); },
                       [&](int row, int column) {
                         const TableSpec::Entry entry = spec_.row(row)[column + 1];
                         return entry.cell ? out.cell(*entry.cell) : object({{"text", words(entry)}});
                       },
                       out.text(spec_.header.front())};
    if (spec_.sets) source.choice = [&](int row) { return row_choice(out, spec_, row); };
    return out.table(source);
  }

  bool holds(const Context& context, const Locator& locator) const override {
    const auto is_sought = [&](const TableSpec::Entry& entry) {
      const std::optional<Cell>& cell = entry.cell;
      return cell && locator.wanted_cell(context.trace()[cell->tensor], cell->at.plane) == cell->at;
    };
    return locator.path().front() == name ||
           std::ranges::any_of(rows_from(context, spec_, 0),
                               [&](const TableRow& row) { return std::ranges::any_of(row, is_sought); });
  }

 private:
  TableSpec spec_;
};

}  // namespace

std::unique_ptr<Figure> make_figure(TableSpec spec) { return std::make_unique<TableFigure>(std::move(spec)); }

}  // namespace dikkat
