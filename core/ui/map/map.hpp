// The front page: a whole Transformer at work, and the course under it.
#pragma once

#include "ui/ui.hpp"
#include "workspace/map_model.hpp"

namespace dikkat {

// Draws all of it, scrolled down by `scroll`, and returns its height.
float draw_map(Ui& ui, MapModel& model, float scroll);

// Its parts. Each returns its height. The picture's `ui` is over the model's workspace.
float draw_map_picture(Ui& ui, MapModel& model, Point origin, float width);
float draw_gpt_picture(Ui& ui, MapGpt& gpt, Point origin, float width);
float draw_chapters(Ui& ui, Point origin, float width);

// The map in small, with the parts lit that the lab is about.
inline constexpr Point kMiniMapSize(62, 24);
void draw_mini_map(Ui& ui, const Lab& lab, Point corner);

}  // namespace dikkat
