#include "ui/page/homework_front.hpp"

#include "ui/page/card_field.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {

float draw_homework_front(Ui& ui, const Card& card, Point origin, float width) {
  Point cursor = origin;
  if (card.asks_name) {
    const std::string label = ui.text("homework.student");
    cursor.y += 8 + ui.paint.paragraph(cursor + Point(0, 8), width, label, font::kLabel, ui.theme.text);
    const auto apply = [&workspace = ui.workspace](const std::string& text) { workspace.set_student(text); };
    const Rect rect = box(cursor + Point(0, 2), std::min(width, 300.0F), kControlHeight);
    cursor.y = draw_card_field(ui, {"student", rect, ui.workspace.student(), label, false, false, apply}, "", width);
  }
  cursor.y += 6 + ui.paint.paragraph(cursor + Point(0, 6), width, card.standing, font::kSmall, ui.theme.muted);
  if (card.can_close) {
    cursor.y += 8;
    const std::array close{Option{"close", ui.text("homework.close")}};
    if (chips(ui, "homework", cursor, width, close, font::kSmall)) ui.requests.closes_homework = true;
  }
  return cursor.y - origin.y;
}

}  // namespace dikkat
