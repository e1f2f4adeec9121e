#include "ui/figures/chart.hpp"

#include "text/numbers.hpp"
#include "ui/widgets/scales.hpp"

namespace dikkat {
namespace {

constexpr float kTickRoom = 42;

std::vector<float> whole_ticks(Range range, int count) {
  return ticks(range, std::min(count, static_cast<int>(range.high - range.low)));
}

}  // namespace

float Chart::y_of(float value) const {
  const double level = logarithmic ? std::log10(std::max(double{value}, 1e-46)) : value;
  const double share = clamped((level - y.low) / (double{y.high} - y.low), 0.0, 1.0);
  return interpolate(area.max.y, area.min.y, static_cast<float>(share));
}

Rect chart_area(const Slot& slot, float height) { return box(kTickRoom, 8, slot.width - kTickRoom - 10, height); }

void draw_chart_frame(Ui& ui, const Chart& chart, const std::string& x_title) {
  const Rect& area = chart.area;
  for (const float tick : chart.logarithmic ? whole_ticks(chart.y, 5) : ticks(chart.y, 5)) {
    const float y = std::round(
        interpolate(area.max.y, area.min.y, (tick / 2 - chart.y.low / 2) / (chart.y.high / 2 - chart.y.low / 2)));
    const double value = chart.logarithmic ? std::pow(10.0, tick) : tick;
    ui.paint.rule({area.min.x, y}, area.width(), value == 0 ? ui.theme.faint : ui.theme.border);
    ui.paint.label(
        box(area.min.x - kTickRoom - 6, y - 8, kTickRoom, 16),
        chart.percent_y ? ui.text("formula.percent", {{"number", short_text(value * 100)}}) : short_text(value),
        font::kTiny, ui.theme.muted, Align::kRight);
  }
  const int count = static_cast<int>(area.width() / 44);
  for (const float tick : chart.whole_x ? whole_ticks(chart.x, count) : ticks(chart.x, count)) {
    ui.paint.label(box(chart.x_of(tick) - 24, area.max.y + 4, 48, 16), short_text(tick), font::kTiny, ui.theme.muted,
                   Align::kCenter);
  }
  ui.paint.label(box(area.min.x, area.max.y + 20, area.width(), 16), x_title, font::kSmall, ui.theme.muted,
                 Align::kCenter);
}

}  // namespace dikkat
