// Horizontal bars, one group to each column of a row.
#include <algorithm>
#include <numeric>

#include "math/statistics.hpp"
#include "text/numbers.hpp"
#include "ui/figures/series.hpp"
#include "ui/widgets/scales.hpp"

namespace dikkat {
namespace {

constexpr int kMostBars = 12;
constexpr int kCandidatesOnPhone = 5;
constexpr float kNumberRoom = 48;

// Of a long row, the largest few.
std::vector<int> shown_columns(const Context& context, const Tensor& tensor, const BarsSpec& spec) {
  if (spec.percent && context.viewport.width() < 500 && count_of(spec.columns) > kCandidatesOnPhone)
    return {spec.columns.begin(), spec.columns.begin() + kCandidatesOnPhone};
  if (!spec.columns.empty()) return spec.columns;
  std::vector<int> columns(tensor.columns());
  std::iota(columns.begin(), columns.end(), 0);
  return tensor.columns() <= kMostBars ? columns : largest(tensor.values.row(spec.series.front().row), kMostBars);
}

float label_room(const Context& context, const Tensor& tensor, const std::vector<int>& columns, float most) {
  float widest = 0;
  // Bold letters are wider, and bold spaces narrower.
  for (const int column : columns) {
    for (const bool bold : {false, true})
      widest = std::max(widest, text_width(tensor.column_axis.label(column, context.text), font::kSmall.bolder(bold)));
  }
  return std::min(widest, most) + 8;
}

Range value_range(const Context& context, const BarsSpec& spec) {
  Range range;
  for (const Series& series : spec.series) {
    const Tensor& tensor = context.trace()[series.tensor];
    const float limit = tensor.scale == Scale::kUnit ? 1 : signed_limit(context, tensor);
    const float lowest =
        context
            .steady_range(tensor.name + " sign",
                          [&] { return Range{std::ranges::min(tensor.values.flat()) < 0 ? -1.0F : 0, 0}; })
            .low;
    range = {std::min(range.low, lowest * limit), std::max(range.high, limit)};
  }
  return range;
}

std::string number_beside(const Ui& ui, const BarsSpec& spec, const Tensor& tensor, float value) {
  if (spec.percent) return percent_text(ui, value, value < 0.9995F ? 1 : 0);
  if (tensor.whole_numbers) return fixed_text(value, 0);
  return fixed_text(value, tensor.scale == Scale::kUnit && spec.series.size() == 1 && !spec.compact ? 3 : 2);
}

// On a phone, three compact figures should stand side by side.
float most_for_labels(const Context& context, const BarsSpec& spec, float room) {
  return spec.compact && context.viewport.width() < 500 ? 62 : std::min(room * 0.45F, 200.0F);
}

class ArrangedBars : public ArrangedFigure {
 public:
  ArrangedBars(const Context& context, const std::string& name, const BarsSpec& spec, const Slot& slot)
      : name_(name),
        spec_(spec),
        first_(context.trace()[spec.series.front().tensor]),
        columns_(shown_columns(context, first_, spec)),
        labels_(label_room(context, first_, columns_, most_for_labels(context, spec, slot.room.width))),
        key_(context, spec.series, slot.width) {
    const float roomy = context.narrow() ? 34 : (spec.percent ? 42 : 30);
    pitch_ = slot.room.stretched(spec.compact ? 24 : roomy, real(spec.series.size()) * 12 + 8);
    whole_ = box(0, 0, slot.width, pitch_ * real(columns_.size()));
    if (spec.columns.empty() && first_.columns() > kMostBars) {
      footnote_ = context.text("bars.largest",
                               {{"shown", std::to_string(kMostBars)}, {"count", std::to_string(first_.columns())}});
    }
  }

  float height() const override {
    return whole_.height() + key_.height() + paragraph_height(footnote_, font::kSmall, whole_.width());
  }

  std::optional<Body> body() const override {
    const bool in_order = spec_.columns.empty() && first_.columns() <= kMostBars;
    return Body{whole_, {in_order ? first_.columns() : 0, &first_.column_axis}};
  }

  void hit(Ui& ui) override {
    const int per_group = count_of(spec_.series);
    hit_ = ui.item(name_, "", whole_);
    select_by_keys(ui, hit_, {first_.name, {0, spec_.series.front().row, 0}});
    for (int group = 0; group < count_of(columns_); ++group) {
      for (int i = 0; i < per_group; ++i) {
        const Rect reach =
            box(0, pitch_ * real(group) + pitch_ * share(i, per_group), whole_.width(), pitch_ / real(per_group));
        if (reach.contains(ui.input.pointer())) select_by_pointer(ui, hit_, cell_of(group, i));
        register_cell(ui, cell_of(group, i), reach);
      }
    }
  }

  void paint(Ui& ui) override {
    range_ = value_range(ui, spec_);
    ui.focus_ring(hit_, whole_, 6);
    for (int group = 0; group < count_of(columns_); ++group) {
      bool active = false;
      for (int i = 0; i < count_of(spec_.series); ++i) active = paint_bar(ui, group, i) || active;
      const Axis& axis = first_.column_axis;
      ui.paint.label(box(0, pitch_ * real(group), labels_ - 8, pitch_), axis.label(columns_[group], ui.text),
                     font::kSmall.bolder(active), ui.theme.of(axis.role));
    }
    if (range_.low < 0) ui.paint.line({x_of(0), 0}, {x_of(0), whole_.max.y}, ui.theme.faint);
    key_.paint(ui, whole_.bottom_left());
    ui.paint.paragraph({0, whole_.height() + key_.height()}, whole_.width(), footnote_, font::kSmall, ui.theme.muted);
  }

 private:
  Cell cell_of(int group, int i) const { return {spec_.series[i].tensor, {0, spec_.series[i].row, columns_[group]}}; }

  float x_of(float value) const {
    const float share =
        std::isnan(value) ? 0 : saturate((value / 2 - range_.low / 2) / (range_.high / 2 - range_.low / 2));
    return interpolate(labels_, whole_.max.x - kNumberRoom + (spec_.compact ? 12 : 0), share);
  }

  // True if its number is the one being explained.
  bool paint_bar(Ui& ui, int group, int i) const {
    const float per_group = real(spec_.series.size());
    const float thickness = std::min(18.0F, (pitch_ - 6) / per_group);
    const Cell cell = cell_of(group, i);
    const Tensor& tensor = ui.trace()[cell.tensor];
    const float value = tensor.at(cell.at);
    const float top = pitch_ * (real(group) + 0.5F) + thickness * (real(i) - per_group / 2);
    const Rect lane(x_of(range_.low), top + 1, x_of(range_.high), top + thickness - 1);
    const Rect bar(std::min(x_of(0), x_of(value)), lane.min.y, std::max(x_of(0), x_of(value)), lane.max.y);
    const int color = spec_.series[i].color;
    const bool shown = shown_in(ui, cell.tensor) == cell.at;

    ui.paint.fill(lane, ui.theme.neutral, 3);
    if (bar.width() >= 0.5F && !ui.asked.hides(tensor, cell.at))
      ui.paint.fill(bar, color < 0 ? ui.theme.faint : ui.theme.of_series(color), 3);
    if (columns_[group] == spec_.marked) ui.paint.outline(inset(lane, -1), ui.theme.value, 4, 1.5F);
    if (shown) ui.paint.outline(inset(lane, -2), ui.theme.text, 5, 1.5F);
    ui.paint.label({lane.max.x + 2, top, whole_.max.x, top + thickness},
                   ui.asked.text(tensor, cell.at, number_beside(ui, spec_, tensor, value)),
                   per_group > 1 ? font::kTiny : font::kSmall, ui.theme.text, Align::kRight);
    return shown;
  }

  const std::string& name_;
  const BarsSpec& spec_;
  const Tensor& first_;
  std::vector<int> columns_;
  float labels_;
  SeriesKey key_;
  float pitch_ = 0;
  Rect whole_;
  std::string footnote_;
  Range range_;
  Hit hit_;
};

class BarsFigure : public Figure {
 public:
  explicit BarsFigure(BarsSpec spec) : spec_(std::move(spec)) {}

  Extent measure(const Context& context, Room room) const override {
    const Tensor& first = context.trace()[tensor()];
    const float labels =
        label_room(context, first, shown_columns(context, first, spec_), most_for_labels(context, spec_, room.width));
    return {.width = std::min(room.width, labels + (spec_.compact ? 18 : 90) + kNumberRoom),
            .widest = labels + (spec_.compact ? 110 : (spec_.percent ? 200 : 300)) + kNumberRoom};
  }
  std::unique_ptr<ArrangedFigure> arrange(const Context& context, const Slot& slot) const override {
    return std::make_unique<ArrangedBars>(context, name, spec_, slot);
  }
  Json outline(const Outliner& out) const override { return out.series(spec_.series, spec_.columns); }

  std::string tensor() const override { return spec_.series.front().tensor; }
  bool shows(const std::string& tensor_name) const override { return has_series(spec_.series, tensor_name); }
  Tensor numbers(const Trace& trace, const Messages& text) const override {
    return gathered_rows(trace, spec_.series, text);
  }

 private:
  BarsSpec spec_;
};

}  // namespace

std::unique_ptr<Figure> make_figure(BarsSpec spec) { return std::make_unique<BarsFigure>(std::move(spec)); }

}  // namespace dikkat
