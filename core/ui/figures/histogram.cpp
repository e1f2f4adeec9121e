#include <algorithm>

#include "scene/task.hpp"
#include "ui/figures/chart.hpp"
#include "ui/figures/scales.hpp"

namespace dikkat {

Extent measure(Ui& /*ui*/, const HistogramFigure& /*figure*/, float room) {
  return {.width = std::min(room, kChartExtent.width), .widest = kChartExtent.widest};
}

float draw(Ui& ui, const HistogramFigure& figure, const Slot& slot) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const Matrix& edges = ui.trace()[figure.tensor + "_edges"].values;
  const int bins = tensor.columns();
  const Range values{edges(0, 0), edges(0, bins)};
  // With one histogram to a layer, layers run along x and values up y.
  const bool side_by_side = !tensor.row_axis.name.empty();
  const float first = real(tensor.row_axis.first);
  Chart chart{.area = chart_area(slot, ui.stretched(150, 80)),
              .x = values,
              .y = values,
              .whole_x = side_by_side,
              .percent_y = !side_by_side};
  if (side_by_side) {
    chart.x = {first - 0.5F, first + real(tensor.rows()) - 0.5F};
  } else {
    chart.y = {0, signed_limit(ui, tensor)};
  }
  draw_chart_frame(ui, chart,
                   ui.text(side_by_side ? "axis." + tensor.row_axis.name + ".name" : "value." + tensor.topic + ".axis",
                           tensor.facts));

  const Rect& area = chart.area;
  const auto place_of = [&](int row, int bin) -> Rect {
    if (!side_by_side)
      return {chart.x_of(edges(0, bin)) + 1, area.min.y, chart.x_of(edges(0, bin + 1)) - 1, area.max.y};
    return {chart.x_of(first + real(row) - 0.45F), chart.y_of(edges(0, bin + 1)), chart.x_of(first + real(row) + 0.45F),
            chart.y_of(edges(0, bin))};
  };
  const Color color = faded(ui.theme.of_series(figure.color), 0.85F);
  std::vector<float> peaks(tensor.rows());
  for (int row = 0; row < tensor.rows(); ++row) peaks[row] = std::ranges::max(tensor.values.row(row));
  for (int bin = 0; bin < bins; ++bin) {
    const Rect first_place = place_of(0, bin);
    if (!ui.paint.shows(first_place)) continue;
    for (int row = 0; row < tensor.rows(); ++row) {
      const float part = tensor.values(row, bin);
      if (part <= 0) continue;
      const float tallest = peaks[row];
      Rect bar = first_place;
      bar.move_by({area.width() * share(row, tensor.rows()), 0});
      // A bar thinner than a pixel is drawn a pixel wide, and fainter.
      const float opacity = side_by_side ? within(bar.width() * part / tallest, 0.15F, 1.0F) : 1;
      if (side_by_side) {
        bar = inset(bar, std::min(bar.width() * (1 - part / tallest), bar.width() - 1) / 2, 0);
      } else {
        bar.min.y = std::min(chart.y_of(part), bar.max.y - 1);
      }
      ui.paint.fill(bar, faded(color, opacity), 0);
    }
  }

  const Hit hit = ui.item(slot.key, "", area);
  const Point where = (ui.input.pointer() - area.min) / area.size();
  const int bin = item_at((side_by_side ? 1 - where.y : where.x) * real(bins), bins);
  pick(ui, hit, {tensor.name, {0, item_at(where.x * real(tensor.rows()), tensor.rows()), bin}});
  walk(ui, hit, {tensor.name}, side_by_side);
  ui.focus_ring(hit, area, 4);
  if (const auto at = shown_in(ui, tensor.name))
    ui.paint.outline(inset(place_of(at->row, at->column), -2), ui.theme.text, 2, 1.5F);
  return area.max.y + kChartFoot - slot.origin.y;
}

}  // namespace dikkat
