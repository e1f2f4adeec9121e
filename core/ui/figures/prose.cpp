// Figures made of words: a note, a sentence to click on, and a button.
#include <algorithm>

#include "labs/registry.hpp"
#include "ui/figures/figures.hpp"
#include "ui/widgets/controls.hpp"
#include "workspace/buttons.hpp"

namespace dikkat {
namespace {

Button button_of(const Ui& ui, const ButtonFigure& figure) {
  return {.name = figure.name, .label = ui.text(figure.label), .look = figure.primary ? Look::kPrimary : Look::kSoft};
}

void press(Ui& ui, const ButtonFigure& figure) {
  if (figure.run) return figure.run();
  if (!figure.opens_lab.empty()) ui.requests.lab_to_open = &find_lab(figure.opens_lab);
  ui.requests.step_there = figure.opens_step;
  ui.editor.attempt(figure.name, [&] { apply_button(ui.workspace, figure); });
}

}  // namespace

Extent measure(Ui& /*ui*/, const NoteFigure& /*figure*/, float room) {
  return {.width = std::min(room, 250.0F), .widest = 820};
}

float draw(Ui& ui, const NoteFigure& figure, const Slot& slot) {
  const Color plain = figure.prominent || figure.lines_kept > 0 ? ui.theme.text : ui.theme.muted;
  const float height =
      ui.paint.paragraph(slot.origin, slot.width, ui.text(figure.text), figure.prominent ? font::kFormula : font::kBody,
                         figure.warning ? ui.theme.danger : plain);
  if (!figure.progress)
    return std::max(height, paragraph_height("0", font::kBody, slot.width) * real(figure.lines_kept));
  Rect bar = box(slot.origin + Point(0, height + 6), slot.width, 8);
  ui.paint.fill(bar, ui.theme.track, 4);
  ui.paint.fill(cut_left(bar, std::max(8.0F, bar.width() * share_within(*figure.progress))), ui.theme.accent, 4);
  return height + 14;
}

Extent measure(Ui& ui, const SentenceFigure& figure, float room) {
  float width = 0;
  for (const Option& word : choice_options(ui, ui.params().parameter(figure.parameter))) {
    width += std::max(text_width(word.label, font::kTitle) + 18, 35.0F) + 5;
  }
  return {.width = std::min(room, width), .widest = width};
}

float draw(Ui& ui, const SentenceFigure& figure, const Slot& slot) {
  const Parameter& parameter = ui.params().parameter(figure.parameter);
  Point cursor = slot.origin;
  const auto chosen = chips(ui, parameter.name, cursor, slot.width, choice_options(ui, parameter), font::kTitle);
  if (chosen) ui.set(parameter.name, parameter.choices[*chosen]);
  return cursor.y - slot.origin.y;
}

Extent measure(Ui& ui, const ButtonFigure& figure, float room) {
  return {.width = std::min(room, button_of(ui, figure).width())};
}

float draw(Ui& ui, const ButtonFigure& figure, const Slot& slot) {
  if (button(ui, box(slot.origin, slot.width, kControlHeight), button_of(ui, figure))) press(ui, figure);
  return kControlHeight;
}

}  // namespace dikkat
