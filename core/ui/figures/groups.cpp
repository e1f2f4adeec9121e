// A sketch of a matrix, showing whether its rows or its columns are taken together.
#include "ui/figures/figures.hpp"

namespace dikkat {

Extent measure(Ui& /*ui*/, const GroupsFigure& /*figure*/, float /*room*/) { return {.width = 140, .widest = 190}; }

float draw(Ui& ui, const GroupsFigure& figure, const Slot& slot) {
  constexpr int kRows = 5;
  constexpr int kColumns = 4;
  const Point pitch(std::floor((slot.width - 22) / kColumns), 20);
  const Rect frame = box(slot.origin + Point(20, 20), pitch.x * kColumns, pitch.y * kRows);
  ui.paint.label(box(frame.min.x, slot.origin.y, frame.width(), 16), ui.text(figure.columns), font::kTiny,
                 ui.theme.muted, Align::kCenter);
  const std::string rows = ui.text(figure.rows);
  ui.paint.text({slot.origin.x + 1, frame.center().y + text_width(rows, font::kTiny) / 2}, rows, font::kTiny,
                ui.theme.muted, true);
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Rect cell = box(frame.min + pitch * Point(real(column), real(row)), pitch.x, pitch.y);
      const bool lit = (figure.by_row ? row : column) == 1;
      ui.paint.fill(inset(cell, 1.5F), lit ? ui.theme.accent : ui.theme.track, 3);
    }
  }
  const Point middle = frame.min + pitch * 1.5F;
  const Point from = figure.by_row ? Point(frame.min.x + 6, middle.y) : Point(middle.x, frame.min.y + 6);
  const Point to = figure.by_row ? Point(frame.max.x - 5, middle.y) : Point(middle.x, frame.max.y - 5);
  ui.paint.arrow(from, to, ui.theme.on_accent, 2);
  return frame.max.y - slot.origin.y;
}

}  // namespace dikkat
