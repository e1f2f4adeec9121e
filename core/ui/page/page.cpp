#include "ui/page/page.hpp"

#include <algorithm>

#include "ui/control_plan.hpp"
#include "ui/part.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

// It scrolls until its top, or if it is taller than the viewport its bottom, would leave, and then stays.
float draw_sticky_sidebar(Ui& ui, const std::vector<const Parameter*>& controls, Point origin) {
  const float gap = card_gap(ui);
  const float bottom = ui.viewport.max.y - gap;
  const float resting = std::min(ui.last_height("top") + gap, bottom - ui.last_height("sidebar"));
  const float top = std::max(origin.y, resting);
  ui.sticky_shift = top - origin.y;
  const float height = draw_part(
      ui, "controls", top, [&] { return draw_sidebar(ui, controls, {origin.x, top}, kSidebarWidth, bottom - top); });
  ui.sticky_shift = 0;
  ui.report_height("sidebar", height);
  return height;
}

// A step stays in view while the page scrolls to what it speaks of, unless that would leave too little room.
bool pins_guide(Ui& ui) {
  return shows_part(ui.workspace.view(), "guide") && ui.workspace.step_number() > 0 &&
         ui.last_height("guide") < ui.viewport.height() * 0.42F;
}

float draw_guide(Ui& ui, Point origin, float width, float header) {
  if (!pins_guide(ui)) return draw_part(ui, "title", origin.y, [&] { return draw_guide_card(ui, origin, width); });
  const Rect band(0, header, ui.viewport.max.x, ui.last_height("top") + 4);
  const Layer layer(ui, "guide", band);
  ui.paint.fill(band, ui.theme.page, 0);
  return draw_guide_card(ui, {origin.x, header + card_gap(ui)}, width);
}

}  // namespace

float draw_page(Ui& ui, const Layout* layout, float scroll) {
  const float gap = card_gap(ui);
  const float margin = page_margin(ui);
  const float right = ui.viewport.max.x - margin;
  const float dock_top = ui.viewport.max.y - ui.last_height("dock");
  Point cursor(margin, 0);
  float bottom = 0;
  const Layer page(ui, "page", ui.viewport, true);
  const Params& view = ui.workspace.view();
  const float header = shows_part(view, "header") ? draw_part(ui, "header", 0, [&] { return draw_header(ui); }) : 0;
  ui.report_height("top", header + (pins_guide(ui) ? gap + ui.last_height("guide") : 0));
  cursor.y = header + gap - scroll;
  if (shows_part(view, "guide")) cursor.y += draw_guide(ui, cursor, right - cursor.x, header) + gap;
  const std::vector<const Parameter*> controls = sidebar_controls(ui.params(), view, layout);
  const bool has_sidebar = !controls.empty() || shows_part(view, "examples");
  if (has_sidebar && ui.narrow()) {
    cursor.y +=
        draw_part(ui, "controls", cursor.y, [&] { return draw_sidebar(ui, controls, cursor, right - cursor.x, 0); }) +
        gap;
  } else if (has_sidebar) {
    bottom = cursor.y + draw_sticky_sidebar(ui, controls, cursor) + gap;
    cursor.x += kSidebarWidth + gap;
  }
  const Point panels = cursor;
  // The dock hides what lies under it.
  for (Painter* painter : {&ui.paint, &ui.backdrop})
    painter->push_clip({ui.viewport.min, {ui.viewport.max.x, dock_top}});
  for (std::size_t i = 0; layout != nullptr && i < layout->panels.size(); ++i) {
    const Panel& panel = layout->panels[i];
    cursor.y += draw_part(ui, "panel " + panel.name, cursor.y,
                          [&] { return draw_panel(ui, panel, cursor, right - cursor.x); }) +
                gap;
  }
  for (Painter* painter : {&ui.paint, &ui.backdrop}) painter->pop_clip();
  // Results of an earlier scene are veiled until the new ones arrive.
  if ((ui.workspace.is_behind() || ui.workspace.scheduler().failure()) && !Input::anything_held())
    ui.paint.fill({panels, {right, cursor.y}}, faded(ui.theme.page, 0.6F), 0);
  if (const std::optional<Rect>& target = ui.locator.found(); target && ui.locator.for_guide()) {
    ui.paint.outline(inset(*target, -10), faded(ui.theme.accent, 0.2F), 14, 5);
    ui.paint.outline(inset(*target, -7), ui.theme.accent, 11, 2);
  }
  const float dock = draw_part(ui, "docked", dock_top, [&] { return draw_dock(ui, cursor.x, right); });
  ui.report_height("dock", dock);
  if (layout != nullptr) draw_preview(ui, *layout);
  raise_menu();
  return std::ceil(std::max(bottom, cursor.y + dock) + scroll);
}

}  // namespace dikkat
