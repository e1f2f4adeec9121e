#include "ui/page/page.hpp"

#include <algorithm>

#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

constexpr float kSidebarWidth = 268;
constexpr float kWidestPage = 1640;

// It scrolls until its top, or if it is taller than the viewport its bottom, would leave, and then stays.
float draw_sticky_sidebar(Ui& ui, Point origin) {
  const float gap = card_gap(ui);
  const float bottom = ui.viewport.Max.y - gap;
  const float resting = std::min(ui.last_height("header") + gap, bottom - ui.last_height("sidebar"));
  const float top = std::max(origin.y, resting);
  ui.sticky_shift = top - origin.y;
  const float height = draw_sidebar(ui, {origin.x, top}, kSidebarWidth, bottom - top);
  ui.sticky_shift = 0;
  ui.report_height("sidebar", height);
  return height;
}

// During a drag nothing out of sight can be reached, so it keeps its last height and is not laid out.
float draw_panel_if_needed(Ui& ui, const Panel& panel, Point origin, float width) {
  float& height = ui.state.heights["panel " + panel.name];
  const bool unseen = origin.y > ui.viewport.Max.y || origin.y + height < 0;
  if (!unseen || height == 0 || !Input::anything_held()) height = draw_panel(ui, panel, origin, width);
  return height;
}

}  // namespace

float draw_intro(Ui& ui, Point origin, float width) {
  const float padding = card_padding(ui);
  const float inner = width - 2 * padding;
  Point cursor = origin + Point(padding, 12);
  cursor.y += ui.paint.paragraph(cursor, inner, ui.text("title"), font::kTitle, ui.theme.text) + 2;
  cursor.y += ui.paint.paragraph(cursor, inner, ui.text("try"), font::kBody, ui.theme.muted) + 12;
  ui.backdrop.card({origin, {origin.x + width, cursor.y}}, ui.theme);
  return cursor.y - origin.y;
}

float draw_page(Ui& ui, const Layout* layout, float scroll) {
  const float gap = card_gap(ui);
  const float margin = std::max(gap, std::floor((ui.viewport.GetWidth() - kWidestPage) / 2));
  const float right = ui.viewport.Max.x - margin;
  Point cursor(margin, 0);
  float bottom = 0;
  {
    const Layer page(ui, "page", ui.viewport, true);
    const float header = draw_header(ui);
    ui.report_height("header", header);
    cursor.y = header + gap - scroll;
    cursor.y += draw_intro(ui, cursor, right - cursor.x) + gap;
    if (ui.narrow()) {
      cursor.y += draw_sidebar(ui, cursor, right - cursor.x, 0) + gap;
    } else {
      bottom = cursor.y + draw_sticky_sidebar(ui, cursor) + gap;
      cursor.x += kSidebarWidth + gap;
    }
    for (std::size_t i = 0; layout != nullptr && i < layout->panels.size(); ++i) {
      cursor.y += draw_panel_if_needed(ui, layout->panels[i], cursor, right - cursor.x) + gap;
    }
  }
  const float dock = draw_dock(ui, cursor.x, right);
  ui.report_height("dock", dock);
  raise_menu();
  return std::ceil(std::max(bottom, cursor.y + dock) + scroll);
}

}  // namespace dikkat
