// The parts of the page. Each returns the height that it took.
#pragma once

#include "ui/layout.hpp"
#include "ui/ui.hpp"

namespace dikkat {

inline constexpr float kSidebarWidth = 268;

// Pinned to the top: the labs, undo and the settings.
float draw_header(Ui& ui);

float draw_path(Ui& ui, Point origin, float width);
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
  return !ui.narrow() && (ui.platform.is_framed() || ui.viewport.GetHeight() >= 560);
}

float draw_inspector(Ui& ui, Point origin, float width);

inline float card_padding(const Ui& ui) { return ui.viewport.GetWidth() < 500 ? 12 : 18; }
inline float card_gap(const Ui& ui) { return ui.viewport.GetWidth() < 500 ? 8 : 14; }

// Draws everything, scrolled down by `scroll`, and returns the height of the whole page.
float draw_page(Ui& ui, const Layout* layout, float scroll);

}  // namespace dikkat
