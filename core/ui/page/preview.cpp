// While a drag changes a result that is out of sight, as on a phone it mostly is, a copy of it floats on the page.
#include <algorithm>

#include "ui/page/page.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

const Figure* result_of(const Layout& layout) {
  for (const Panel& panel : layout.panels) {
    const auto found = std::ranges::find(panel.figures, true, &Figure::is_result);
    if (found != panel.figures.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

void draw_preview(Ui& ui, const Layout& layout) {
  const bool editing = Input::anything_held() && ui.input.press().is_drag() &&
                       ui.workspace.trace_revision() != ui.memory.of<DragPreview>().trace_at_press;
  const Figure* figure = editing ? result_of(layout) : nullptr;
  if (figure == nullptr) return;
  const float top = ui.last_height("top") + card_gap(ui);
  const float bottom = ui.viewport.max.y - ui.last_height("dock") - card_gap(ui);
  const Rect& place = ui.memory.of<DragPreview>().result_place;
  const float seen = std::min(place.max.y, bottom) - std::max(place.min.y, top);
  if (seen > place.height() / 2 || place.height() > (bottom - top) * 0.6F) return;

  // Over the sidebar, where it hides no other result, unless the drag is there or there is none.
  const float gap = card_gap(ui);
  const float beside = ui.memory.of<Dock>().left - gap;
  const bool over_sidebar = beside > kSidebarWidth && Input::pressed_at().x > beside;
  const float width = over_sidebar ? kSidebarWidth + gap : std::min(ui.viewport.width() - 4 * gap, 400.0F);
  const float right = over_sidebar ? beside + gap / 2 : ui.viewport.max.x - 2 * gap;
  // At the end of the page that the drag did not begin at.
  const bool above = Input::pressed_at().y > (top + bottom) / 2;
  const float padding = card_padding(ui);
  const float height = ui.last_height("preview");
  const Rect card = box(right - width, above ? top : bottom - height, width, height);
  const Layer layer(ui, "preview", card);
  draw_shadow(ui.paint, card, 12);
  ui.paint.card(card, ui.theme);
  ui.paint.outline(card, ui.theme.accent, 12, 1.5F);
  ui.anchor("preview", "", card);

  Panel panel{&layout.trace, "preview", {}, {*figure}};
  panel.figures.front().is_result = false;
  if (auto* matrix = std::get_if<MatrixFigure>(&panel.figures.front().body)) matrix->own_scale = true;
  ui.input.inert = true;
  ui.report_height("preview", 8 + draw_figures(ui, panel, card.min + Point(padding, 10), width - 2 * padding, 0));
  ui.input.inert = false;
}

}  // namespace dikkat
