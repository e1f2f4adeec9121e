// Blocks joined by arrows, which are also the options of a choice. Lanes run across where there is room, else down.
#include <algorithm>

#include "ui/figures/figures.hpp"
#include "ui/widgets/controls.hpp"

namespace dikkat {

Extent measure(Ui& /*ui*/, const DiagramFigure& /*figure*/, float room) { return {.width = room}; }

float draw(Ui& ui, const DiagramFigure& figure, const Slot& slot) {
  constexpr float kBlockHeight = 46;
  const Parameter& parameter = ui.params().parameter(figure.parameter);
  const std::vector<Option> options = choice_options(ui, parameter);
  const int lanes = count_of(figure.lanes);
  const int places = std::ranges::max(figure.blocks, {}, &DiagramFigure::Block::place).place + 1;
  const bool across = slot.width >= 680;
  float titles = 0;
  for (const Message& lane : figure.lanes) titles = std::max(titles, text_width(ui.text(lane), font::kLabel) + 14);
  const Point corner = slot.origin + (across ? Point(titles, 0) : Point(0, 22));
  const float gap = across ? 30 : 26;
  const Point pitch((slot.width - (corner.x - slot.origin.x) + gap) / real(across ? places : lanes),
                    kBlockHeight + (across ? 28 : 20));
  const auto rect_of = [&](const DiagramFigure::Block& block) {
    const Point cell = across ? Point(real(block.place), real(block.lane)) : Point(real(block.lane), real(block.place));
    return box(floored(corner + cell * pitch), std::floor(pitch.x - gap), kBlockHeight);
  };

  for (int lane = 0; lane < lanes; ++lane) {
    const Rect first = rect_of({lane, 0});
    const Rect title = across ? box(slot.origin.x, first.min.y, titles, kBlockHeight)
                              : box(first.min.x, slot.origin.y, first.width(), 18);
    ui.paint.label(title, ui.text(figure.lanes[lane]), font::kLabel, ui.theme.muted,
                   across ? Align::kLeft : Align::kCenter);
  }
  for (const auto& [from, to] : figure.arrows) {
    const Rect start = rect_of(figure.blocks[from]);
    const Rect end = inset(rect_of(figure.blocks[to]), -3);
    ui.paint.arrow(within(end.center(), start.min, start.max), within(start.center(), end.min, end.max),
                   ui.theme.field_border);
  }
  for (int i = 0; i < count_of(figure.blocks); ++i) {
    const Rect rect = rect_of(figure.blocks[i]);
    const Option& option = options[i];
    const Hit hit = ui.item(parameter.name, option.part, rect);
    if (hit.clicked) ui.set(parameter.name, option.part);
    hit.point();
    const Color resting = hit.hovered ? ui.theme.accent_soft : ui.theme.track;
    ui.paint.fill(rect, option.selected ? ui.theme.accent : resting, kControlRadius);
    const auto lines = wrap(option.label, font::kLabel, rect.width() - 12, 2);
    Rect line = box(rect.min.x, rect.center().y - 8.5F * real(lines.size()), rect.width(), 17);
    for (const std::string_view text : lines) {
      ui.paint.label(line, text, font::kLabel, option.selected ? ui.theme.on_accent : ui.theme.text, Align::kCenter);
      line.move_by({0, 17});
    }
    ui.focus_ring(hit, rect, kControlRadius);
  }
  return rect_of({lanes - 1, places - 1}).max.y - slot.origin.y;
}

}  // namespace dikkat
