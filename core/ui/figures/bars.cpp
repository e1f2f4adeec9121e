// Horizontal bars, one group to each column of a row.
#include <algorithm>
#include <numeric>

#include "math/statistics.hpp"
#include "text/numbers.hpp"
#include "ui/figures/figures.hpp"
#include "ui/figures/scales.hpp"

namespace dikkat {
namespace {

constexpr int kMostBars = 12;
constexpr int kCandidatesOnPhone = 5;
constexpr float kNumberRoom = 48;

// Of a long row, the largest few.
std::vector<int> shown_columns(const Ui& ui, const Tensor& tensor, const BarsFigure& figure) {
  if (figure.percent && ui.viewport.width() < 500 && count_of(figure.columns) > kCandidatesOnPhone)
    return {figure.columns.begin(), figure.columns.begin() + kCandidatesOnPhone};
  if (!figure.columns.empty()) return figure.columns;
  std::vector<int> columns(tensor.columns());
  std::iota(columns.begin(), columns.end(), 0);
  return tensor.columns() <= kMostBars ? columns : largest(tensor.values.row(figure.series.front().row), kMostBars);
}

float label_room(const Ui& ui, const Tensor& tensor, const std::vector<int>& columns, float most) {
  float widest = 0;
  // Bold letters are wider, and bold spaces narrower.
  for (const int column : columns) {
    for (const bool bold : {false, true})
      widest = std::max(widest, text_width(tensor.column_axis.label(column, ui.text), font::kSmall.bolder(bold)));
  }
  return std::min(widest, most) + 8;
}

Range value_range(Ui& ui, const BarsFigure& figure) {
  Range range;
  for (const Series& series : figure.series) {
    const Tensor& tensor = ui.trace()[series.tensor];
    const float limit = tensor.scale == Scale::kUnit ? 1 : signed_limit(ui, tensor);
    const float lowest = ui.steady_range(tensor.name + " sign", [&] {
                             return Range{std::ranges::min(tensor.values.flat()) < 0 ? -1.0F : 0, 0};
                           }).low;
    range = {std::min(range.low, lowest * limit), std::max(range.high, limit)};
  }
  return range;
}

std::string number_beside(const Ui& ui, const BarsFigure& figure, const Tensor& tensor, float value) {
  if (figure.percent) return percent_text(ui, value, 1);
  if (tensor.whole_numbers) return fixed_text(value, 0);
  return fixed_text(value, tensor.scale == Scale::kUnit && figure.series.size() == 1 && !figure.compact ? 3 : 2);
}

// On a phone, three compact figures should stand side by side.
float most_for_labels(const Ui& ui, const BarsFigure& figure, float room) {
  return figure.compact && ui.viewport.width() < 500 ? 62 : std::min(room * 0.45F, 200.0F);
}

}  // namespace

Extent measure(Ui& ui, const BarsFigure& figure, float room) {
  const Tensor& tensor = ui.trace()[figure.series.front().tensor];
  const float labels = label_room(ui, tensor, shown_columns(ui, tensor, figure), most_for_labels(ui, figure, room));
  return {.width = std::min(room, labels + (figure.compact ? 18 : 90) + kNumberRoom),
          .widest = labels + (figure.compact || figure.percent ? 110 : 300) + kNumberRoom};
}

float draw(Ui& ui, const BarsFigure& figure, const Slot& slot) {
  const Tensor& first = ui.trace()[figure.series.front().tensor];
  const std::vector<int> columns = shown_columns(ui, first, figure);
  const int per_group = count_of(figure.series);
  const float roomy = ui.narrow() ? 34 : (figure.percent ? 42 : 30);
  const float pitch = ui.stretched(figure.compact ? 24 : roomy, real(per_group) * 12 + 8);
  const float thickness = std::min(18.0F, (pitch - 6) / real(per_group));
  const float labels = label_room(ui, first, columns, most_for_labels(ui, figure, slot.room));
  const Rect whole = box(slot.origin, slot.width, pitch * real(columns.size()));
  const Range range = value_range(ui, figure);
  const auto x_of = [&](float value) {
    const float share =
        std::isnan(value) ? 0 : share_within((value / 2 - range.low / 2) / (range.high / 2 - range.low / 2));
    return part_way(whole.min.x + labels, whole.max.x - kNumberRoom + (figure.compact ? 12 : 0), share);
  };

  const Hit hit = ui.item(slot.key, "", whole);
  walk(ui, hit, {first.name, {0, figure.series.front().row, 0}});
  ui.focus_ring(hit, whole, 6);
  for (int group = 0; group < count_of(columns); ++group) {
    const Rect row = box(whole.min.x, whole.min.y + pitch * real(group), slot.width, pitch);
    bool active = false;
    for (int i = 0; i < per_group; ++i) {
      const Series& series = figure.series[i];
      const Tensor& tensor = ui.trace()[series.tensor];
      const Cell cell{series.tensor, {0, series.row, columns[group]}};
      const float value = tensor.at(cell.at);
      const float top = row.center().y + thickness * (real(i) - real(per_group) / 2);
      const Rect lane(x_of(range.low), top + 1, x_of(range.high), top + thickness - 1);
      const Rect reach = box(row.min.x, row.min.y + pitch * share(i, per_group), slot.width, pitch / real(per_group));
      if (reach.contains(ui.input.pointer())) pick(ui, hit, cell);
      offer_cell(ui, cell, reach);
      const bool shown = shown_in(ui, cell.tensor) == cell.at;
      active = active || shown;
      ui.paint.fill(lane, ui.theme.neutral, 3);
      const Rect bar(std::min(x_of(0), x_of(value)), lane.min.y, std::max(x_of(0), x_of(value)), lane.max.y);
      if (bar.width() >= 0.5F && !ui.asked.hides(tensor, cell.at))
        ui.paint.fill(bar, series.color < 0 ? ui.theme.faint : ui.theme.of_series(series.color), 3);
      if (columns[group] == figure.marked) ui.paint.outline(inset(lane, -1), ui.theme.value, 4, 1.5F);
      if (shown) ui.paint.outline(inset(lane, -2), ui.theme.text, 5, 1.5F);
      ui.paint.label({lane.max.x + 2, top, row.max.x, top + thickness},
                     ui.asked.text(tensor, cell.at, number_beside(ui, figure, tensor, value)),
                     per_group > 1 ? font::kTiny : font::kSmall, ui.theme.text, Align::kRight);
    }
    const Axis& axis = first.column_axis;
    ui.paint.label(box(row.min, labels - 8, pitch), axis.label(columns[group], ui.text), font::kSmall.bolder(active),
                   ui.theme.of(axis.role));
  }
  if (range.low < 0) ui.paint.line({x_of(0), whole.min.y}, {x_of(0), whole.max.y}, ui.theme.faint);

  float height = whole.height() + draw_series_key(ui, figure.series, whole.bottom_left(), slot.width);
  if (figure.columns.empty() && first.columns() > kMostBars) {
    const Facts facts{{"shown", std::to_string(kMostBars)}, {"count", std::to_string(first.columns())}};
    height += ui.paint.paragraph(slot.origin + Point(0, height), slot.width, ui.text("bars.largest", facts),
                                 font::kSmall, ui.theme.muted);
  }
  return height;
}

}  // namespace dikkat
