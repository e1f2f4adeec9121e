// Where the lesson's card stays while the page scrolls.
#include "ui/page/page.hpp"
#include "ui/part.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

constexpr float kLeastWords = 112;
// A stage that does not fit is drawn at its usual size, so it overflows by more than it needs.
constexpr float kGivenAtOnce = 20;

float draw_sheet(Ui& ui) {
  const Rect sheet(0, ui.viewport.max.y - ui.last_height("guide"), ui.viewport.max.x, ui.viewport.max.y);
  const Layer layer(ui, "guide", sheet);
  draw_shadow(ui.paint, {sheet.min - Point(0, 2), sheet.max}, 16);
  ui.places.covers.push_back(sheet);
  return draw_guide_card(ui, LessonPlace::kSheet, sheet.min, sheet.width());
}

}  // namespace

float room_in_sheet(const Ui& ui) {
  return std::max(std::floor(ui.viewport.height() * 0.3F - ui.memory.of<GuideCard>().given_up), kLeastWords);
}

void shorten_sheet(Ui& ui, float overflow) {
  GuideCard& card = ui.memory.of<GuideCard>();
  const float before = room_in_sheet(ui);
  if (std::exchange(card.screen, ui.viewport.size()) != ui.viewport.size()) {
    card.given_up = 0;
  } else if (overflow > 0.5F && !Input::anything_held() && ui.workspace.up_to_date() && !ui.requests.another_pass) {
    // Words that are shorter than their room give up the spare part first.
    card.given_up +=
        std::ceil(std::min(overflow, kGivenAtOnce) + std::max(0.0F, before - card.window.content_height()));
  }
  if (room_in_sheet(ui) == before) return;
  ui.requests.another_pass = true;
  ui.requests.to_top = ui.locator.for_guide() && ui.locator.revealing;
}

float draw_lesson(Ui& ui, LessonPlace place, Point origin, float width, float scroll) {
  const float height = ui.last_height("guide");
  const bool in_column = place == LessonPlace::kColumn;
  const bool pinned = in_column ? origin.y + height + 130 < ui.viewport.max.y
                                : ui.workspace.step_number() > 0 && height < ui.viewport.height() * 0.42F;
  ui.report_height("over settings", in_column && pinned ? origin.y + height : ui.last_height("top"));
  if (place == LessonPlace::kSheet) return draw_sheet(ui);
  if (!pinned) {
    origin.y -= scroll;
    return draw_part(ui, "title", origin.y, [&] { return draw_guide_card(ui, place, origin, width); });
  }
  const Rect band(0, ui.last_height("top"), origin.x + width + 4, origin.y + height + 6);
  const Layer layer(ui, "guide", band);
  ui.paint.fill(band, ui.theme.page, 0);
  ui.places.covers.push_back(band);
  return draw_guide_card(ui, place, origin, width);
}

}  // namespace dikkat
