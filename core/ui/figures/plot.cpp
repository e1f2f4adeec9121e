// Curves over layers or steps.
#include <algorithm>

#include "text/numbers.hpp"
#include "ui/figures/chart.hpp"
#include "ui/figures/scales.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

constexpr float kAxisTitle = 16;

float x_value(const Trace& trace, const PlotFigure& figure, const Tensor& tensor, int column) {
  return figure.x.empty() ? real(tensor.column_axis.first + column) : trace[figure.x].values(0, column);
}

Range y_range(const Trace& trace, const PlotFigure& figure) {
  Range range = figure.logarithmic ? Range{kInfinity, -kInfinity} : Range{};
  bool shares = true;
  for (const Series& series : figure.series) {
    shares = shares && trace[series.tensor].scale == Scale::kUnit;
    for (const float value : trace[series.tensor].values.row(series.row)) {
      const float level = figure.logarithmic ? std::log10(value) : value;
      if (std::isfinite(level)) range = {std::min(range.low, level), std::max(range.high, level)};
    }
  }
  if (figure.logarithmic)
    return range.low > range.high ? Range{-1, 1} : Range{std::floor(range.low - 0.01F), std::ceil(range.high + 0.01F)};
  if (shares || range.high == range.low) return {0, 1};
  const double step = round_up(range.high / 5 - range.low / 5);
  return {static_cast<float>(std::max(std::floor(range.low / step) * step, -3.4e38)),
          static_cast<float>(std::min(std::ceil(range.high / step) * step, 3.4e38))};
}

// A curve stops where it overflows, at a cross on the top edge. A logarithmic axis has no place for 0 either, so
// there it stops at a cross on the bottom edge, marked "0".
void draw_curve(Ui& ui, const Chart& chart, const PlotFigure& figure, const Series& series) {
  const Tensor& tensor = ui.trace()[series.tensor];
  const Color color = ui.theme.of_series(series.color);
  std::vector<Point> points;
  const auto has_place = [&](int column) {
    if (!tensor.contains({0, 0, column})) return false;
    const float value = tensor.values(series.row, column);
    return std::isfinite(value) && (value > 0 || !figure.logarithmic);
  };
  for (int column = 0; column < tensor.columns(); ++column) {
    const float value = tensor.values(series.row, column);
    const float x = chart.x_of(x_value(ui.trace(), figure, tensor, column));
    if (has_place(column)) {
      points.emplace_back(x, chart.y_of(value));
    } else if (has_place(column - 1) || has_place(column + 1)) {
      draw_icon(ui.paint, Icon::kClose, {x, value == 0 ? chart.area.max.y : chart.area.min.y}, color);
      if (value == 0)
        ui.paint.label(box(x - 16, chart.area.max.y - 22, 32, 16), "= 0", font::kTiny, ui.theme.text, Align::kCenter);
    }
  }
  if (series.dashed && points.size() > 1) {
    const std::size_t stride = std::max<std::size_t>(1, points.size() / 24);
    for (std::size_t i = 0; i + 1 < points.size(); i += stride)
      ui.paint.dashes(points[i], points[std::min(i + stride, points.size() - 1)], color, 2);
  } else {
    ui.paint.polyline(points, color, 2);
  }
  if (series.dashed || real(points.size()) * 14 > chart.area.width()) return;
  for (const Point point : points) ui.paint.dot(point, 3, color);
}

}  // namespace

Extent measure(Ui& /*ui*/, const PlotFigure& /*figure*/, float room) {
  return {.width = std::min(room, kChartExtent.width + 70), .widest = kChartExtent.widest};
}

float draw(Ui& ui, const PlotFigure& figure, const Slot& slot) {
  const Trace& trace = ui.trace();
  const Tensor& first = trace[figure.series.front().tensor];
  Rect area = chart_area(slot, ui.stretched(170, 100));
  area.min.y += kAxisTitle;
  // Where the curves are of several tensors, the first's own title may not fit them all.
  const std::string topic = "value." + first.topic;
  const std::string y_title =
      ui.text(ui.text.find(topic + ".y-axis") != nullptr ? topic + ".y-axis" : topic + ".title", first.facts);
  ui.paint.label(box(slot.origin, slot.width, kAxisTitle), "↑ " + y_title, font::kSmall, ui.theme.muted);
  Chart chart{
      .area = area, .logarithmic = figure.logarithmic, .whole_x = true, .percent_y = first.scale == Scale::kUnit};
  chart.x.low = x_value(trace, figure, first, 0);
  chart.x.high = std::max(x_value(trace, figure, first, first.columns() - 1), chart.x.low + 1);
  // During a drag the axis only ever grows, so that a curve is seen to move and is never lost.
  const Range needed = y_range(trace, figure);
  const Range held = ui.steady_range(slot.key + (figure.logarithmic ? " log" : ""), [&] { return needed; });
  chart.y = Input::anything_held() ? Range{std::min(held.low, needed.low), std::max(held.high, needed.high)} : needed;
  draw_chart_frame(ui, chart, ui.text("axis." + first.column_axis.name + ".name"));
  if (figure.marker) {
    const float x = chart.x_of(within(*figure.marker, chart.x.low, chart.x.high));
    ui.paint.dashes({x, chart.area.min.y}, {x, chart.area.max.y}, ui.theme.faint);
  }
  for (const Series& series : figure.series) draw_curve(ui, chart, figure, series);

  const Hit hit = ui.item(slot.key, "", inset(chart.area, -8));
  walk(ui, hit, {first.name, {0, figure.series.front().row, 0}});
  ui.focus_ring(hit, inset(chart.area, -4), 4);
  std::optional<Cell> nearest;
  float least = kInfinity;
  for (const Series& series : figure.series) {
    const Tensor& tensor = trace[series.tensor];
    const auto point_of = [&](int column) {
      const float value = tensor.values(series.row, column);
      return Point(chart.x_of(x_value(trace, figure, tensor, column)),
                   std::isnan(value) ? chart.area.min.y : chart.y_of(value));
    };
    for (int column = 0; (hit.hovered || hit.tapped) && column < tensor.columns(); ++column) {
      if (const float away = distance(point_of(column), ui.input.pointer()); away < least) {
        least = away;
        nearest = {tensor.name, {0, series.row, column}};
      }
    }
    if (const auto at = shown_in(ui, tensor.name); at && at->row == series.row) {
      const Point point = point_of(at->column);
      offer_cell(ui, {tensor.name, *at}, around(point, 6));
      ui.paint.ring(point, 6.5F, ui.theme.text, 2);
      const float left = within(point.x - 30, chart.area.min.x, chart.area.max.x - 52);
      const float top = point.y + (point.y < chart.area.min.y + 26 ? 8 : -26);
      ui.paint.label(box(left, top, 60, 18), ui.asked.text(tensor, *at, significant_text(tensor.at(*at))),
                     font::kSmall.bolder(), ui.theme.text, Align::kCenter);
    }
    if (const auto at = ui.locator.wanted_cell(tensor, 0); at && at->row == series.row)
      ui.found(around(point_of(at->column), 6));
  }
  if (nearest) pick(ui, hit, *nearest);

  const float height = chart.area.max.y + kChartFoot - slot.origin.y;
  return height + draw_series_key(ui, figure.series, {chart.area.min.x, slot.origin.y + height}, chart.area.width());
}

}  // namespace dikkat
