// While a drag changes a result that is out of sight, a copy of it floats on the page.
#include <algorithm>

#include "ui/page/page.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

bool is_in_sight(const Ui& ui, const Figure* figure, const Rect& screen) {
  return std::ranges::any_of(ui.places.figures, [&](const Places::OfFigure& place) {
    const float seen = std::min(place.whole.max.y, screen.max.y) - std::max(place.whole.min.y, screen.min.y);
    return place.figure == figure && seen > std::min(place.whole.height(), screen.height()) / 2;
  });
}

}  // namespace

void draw_preview(Ui& ui, const Group& effect) {
  const bool editing = Input::anything_held() && ui.input.press().is_drag() &&
                       ui.workspace.trace_revision() != ui.memory.of<DragPreview>().trace_at_press;
  if (!editing || effect.empty()) return;
  const float gap = card_gap(ui);
  const Point grip = ui.input.pressed_at();
  const Rect screen = inset(uncovered(ui, around(grip, 1)), 2 * gap, gap);
  if (is_in_sight(ui, effect.front(), screen)) return;

  const float padding = card_padding(ui);
  const float width = std::min(screen.width(), 400.0F);
  const float limit = shared_limit(ui, effect);
  const auto draw = [&](Ui& on, float zoom) {
    const float room = (width - 2 * padding) / zoom;
    on.stretch = 0.8F;
    return draw_group(on, effect, {{}, room, room, limit, true}) * zoom;
  };
  float zoom = 1;
  float height = 0;
  for (const float smaller : {1.0F, 0.8F, 0.6F}) {
    ui.rehearse([&](Ui& unseen) { height = draw(unseen, zoom = smaller) + 20; });
    if (height < screen.height() / 2) break;
  }
  // At the end of the page that the drag did not begin at.
  const Rect card =
      box(screen.max.x - width, grip.y > screen.center().y ? screen.min.y : screen.max.y - height, width, height);
  const Layer layer(ui, "preview", card);
  draw_shadow(ui.paint, card, 12);
  ui.paint.card(card, ui.theme);
  ui.paint.outline(card, ui.theme.accent, 12, 1.5F);
  ui.anchor("preview", "", card);
  ui.input.inert = true;
  ui.zoomed({card.min + Point(padding, 10), zoom}, [&](Ui& inner) { draw(inner, zoom); });
  ui.input.inert = false;
}

}  // namespace dikkat
