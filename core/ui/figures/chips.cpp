// Tokens as words that wrap.
#include <algorithm>

#include "ui/figures/figures.hpp"

namespace dikkat {
namespace {

constexpr float kLeastCard = 58;

struct Chip {
  Rect rect;
  std::string text;
};

bool has_number(const ChipsFigure& figure) { return figure.look == ChipsFigure::kPieces; }

std::vector<Chip> place_chips(const Ui& ui, const ChipsFigure& figure, Point origin, float width) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const int count = tensor.columns();
  const bool cards = figure.look == ChipsFigure::kCards;
  const int card_rows = static_cast<int>(std::ceil(real(count) / std::max(1.0F, std::floor(width / kLeastCard))));
  const float card = std::floor((width + 4) / std::ceil(real(count) / real(std::max(card_rows, 1)))) - 4;
  const float height = cards ? (card_rows > 1 ? 48 : ui.stretched(58, 48)) : (has_number(figure) ? 42 : 28);
  std::vector<Chip> chips;
  Point next = origin;
  for (int i = 0; i < count; ++i) {
    std::string text = figure.texts.empty() ? tensor.column_axis.label(i) : figure.texts[i];
    float own = text_width(text, font::kFormula);
    if (has_number(figure))
      own = std::max(own, text_width(value_text(tensor, {figure.plane, figure.row, i}), font::kTiny));
    own = cards ? card : std::min(std::max(std::ceil(own) + 12, 24.0F), width);
    if (next.x + own > origin.x + width + 0.5F) next = {origin.x, next.y + height + 4};
    chips.push_back({box(next, own, height), std::move(text)});
    next.x += own + (cards ? 4 : 3);
  }
  return chips;
}

void draw_card(Ui& ui, const Chip& chip, const Tensor& tensor, Index at) {
  const float value = tensor.at(at);
  const Rect& rect = chip.rect;
  ui.paint.fill(rect, mix(ui.theme.card, ui.theme.track, 0.6F), 7);
  const float tall = std::max((rect.height() - 24) * share_within(value), 1.0F);
  ui.paint.fill({rect.min.x + 3, rect.max.y - 3 - tall, rect.max.x - 3, rect.max.y - 3}, faded(ui.theme.accent, 0.3F),
                3);
  ui.paint.label(box(rect.min + Point(2, 3), rect.width() - 4, 18), chip.text, font::kSmall.bolder(value > 0.3F),
                 ui.theme.text, Align::kCenter);
  const Rect foot = inset(box(rect.min.x, rect.max.y - 19, rect.width(), 16), 6, 0);
  ui.paint.label(foot, std::to_string(at.column + 1), font::kTiny, ui.theme.muted);
  if (value >= 0.005F)
    ui.paint.label(foot, ui.asked.text(tensor, at, percent_text(ui, value, 0)), font::kTiny.bolder(), ui.theme.text,
                   Align::kRight);
}

void draw_chip(Ui& ui, const ChipsFigure& figure, const Chip& chip, Index at) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  if (figure.look == ChipsFigure::kCards) return draw_card(ui, chip, tensor, at);
  const bool shaded = figure.look == ChipsFigure::kShaded;
  const Color fill =
      shaded ? ui.theme.fill(Scale::kUnit, tensor.at(at)) : mix(ui.theme.card, ui.theme.of_series(at.column), 0.16F);
  ui.paint.fill(chip.rect, fill, 6);
  if (tensor.is_masked(at)) ui.paint.hatch(chip.rect, ui.theme.hatch);
  const Color ink = tensor.is_masked(at) ? ui.theme.muted : ui.theme.ink_on(fill);
  const Rect line = box(chip.rect.min, chip.rect.width(), 28);
  tensor.is_masked(at) ? ui.paint.label(line, chip.text, font::kFormula, ink, Align::kCenter)
                       : ui.paint.label_on(fill, line, chip.text, font::kFormula, ui.theme);
  if (has_number(figure))
    ui.paint.label(box(chip.rect.min + Point(0, 24), chip.rect.width(), 15), ui.asked.text(tensor, at), font::kTiny,
                   ink, Align::kCenter);
}

}  // namespace

Extent measure(Ui& ui, const ChipsFigure& figure, float room) {
  const float count = real(ui.trace()[figure.tensor].columns());
  if (figure.look == ChipsFigure::kCards) return {.width = std::min(room, count * kLeastCard), .widest = count * 110};
  const std::vector<Chip> chips = place_chips(ui, figure, {}, 1e6F);
  const float line = chips.empty() ? 0 : chips.back().rect.max.x + 1;
  return {.width = std::min({room, line, 420.0F}), .widest = line};
}

float draw(Ui& ui, const ChipsFigure& figure, const Slot& slot) {
  const std::vector<Chip> chips = place_chips(ui, figure, slot.origin, slot.width);
  if (chips.empty()) return 28;
  const Rect whole(slot.origin, {slot.origin.x + slot.width, chips.back().rect.max.y});
  const Hit hit = ui.item(slot.key, "", whole);
  const bool chooses = !figure.parameter.empty();
  const auto choose = [&](int column) { ui.set(figure.parameter, within(column, 0, count_of(chips) - 1) + 1.0); };
  if (!chooses) walk(ui, hit, {figure.tensor, {figure.plane, figure.row, 0}});
  if (const auto arrow = chooses && hit.focused ? ui.input.arrow() : std::nullopt)
    choose(figure.marked.front() + arrow->x + arrow->y);
  if (chooses) hit.point();
  for (int i = 0; i < count_of(chips); ++i) {
    const Rect& rect = chips[i].rect;
    const Cell cell{figure.tensor, {figure.plane, figure.row, i}};
    if (rect.contains(ui.input.pointer())) {
      if (chooses && hit.tapped) choose(i);
      if (!chooses) pick(ui, hit, cell);
    }
    if (!ui.locator.path().empty()) ui.anchor(slot.key, std::to_string(i), rect);
    if (figure.look != ChipsFigure::kShaded) offer_cell(ui, cell, rect);
    if (!ui.paint.shows(rect)) continue;
    draw_chip(ui, figure, chips[i], cell.at);
    const Color mark = figure.look == ChipsFigure::kShaded ? ui.theme.query : ui.theme.accent;
    if (std::ranges::count(figure.marked, i) > 0) ui.paint.outline(rect, mark, 6, 2);
    if (shown_in(ui, cell.tensor) == cell.at) ui.paint.outline(inset(rect, -1), ui.theme.text, 7, 1.5F);
  }
  ui.focus_ring(hit, whole, 6);
  return whole.height();
}

}  // namespace dikkat
