// The parts of the page. Each returns the height that it took.
#pragma once

#include "ui/shown_layout.hpp"
#include "ui/ui.hpp"

namespace dikkat {

inline constexpr float kSidebarWidth = 268;

// The state of those parts that the App or another part has a say in.
struct GuideCard {
  bool hint_shown = false;
};
struct Sidebar {
  bool unfolded = false;  // it shows the controls under "More settings"
};
struct Dock {
  float left = 0;
  std::optional<Message> alert;         // a refusal that belongs to no field
  std::optional<Message> draw_failure;  // while it stands, the figures are left out
  int notices_dismissed_at = -1;        // a trace revision
};
struct DragPreview {
  int trace_at_press = 0;  // a trace revision
  Rect result_place;       // of the layout's result figure
};

// Pinned to the top: the way from the map to the lab, undo and the settings.
float draw_header(Ui& ui, bool on_map = false);

float draw_guide_card(Ui& ui, Point origin, float width);

// The presets and the controls of the lab's parameters, in as many columns as fit.
float draw_sidebar(Ui& ui, const std::vector<const Parameter*>& controls, Point origin, float width,
                   float least_height);

float draw_panel(Ui& ui, const Panel& panel, Point origin, float width);

// The panel's figures alone. `limit` is where their shared colour scale is full.
float draw_figures(Ui& ui, const Panel& panel, Point origin, float room, float limit);

// Pinned to the bottom, between `left` and `right`: progress, notices and the inspector.
float draw_dock(Ui& ui, float left, float right);
void draw_preview(Ui& ui, const Layout& layout);
// Whether the inspector is always open. On a small screen it opens only for a pinned cell.
// A frame may be as tall as we ask, so there the answer must not depend on the height.
inline bool inspector_stays_open(const Ui& ui) {
  return !ui.narrow() && (ui.platform.is_framed() || ui.viewport.height() >= 560);
}

float draw_inspector(Ui& ui, Point origin, float width);

inline float card_padding(const Ui& ui) { return ui.viewport.width() < 500 ? 12 : 18; }
inline float card_gap(const Ui& ui) { return ui.viewport.width() < 500 ? 8 : 14; }
inline float page_margin(const Ui& ui) {
  constexpr float kWidestPage = 1640;
  return std::max(card_gap(ui), std::floor((ui.viewport.width() - kWidestPage) / 2));
}

// Draws everything, scrolled down by `scroll`, and returns the height of the whole page.
float draw_page(Ui& ui, const Layout* layout, float scroll);

}  // namespace dikkat
