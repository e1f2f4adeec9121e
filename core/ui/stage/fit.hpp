// Fits the stage to its room: the fullest staging that stays legible, as large as it can be.
#pragma once

#include "ui/stage/arrangement.hpp"

namespace dikkat {

struct StageRoom {
  Point size;
  float scale = 1;  // of the controls, and of what counts as legible
  float most_zoom = 1;
};

struct Fit {
  struct Control {
    const Parameter* parameter = nullptr;
    Rect rect;  // at a scale of 1
  };
  int staging = 0;
  std::vector<Control> controls;
  float controls_height = 0;  // on the screen
  float zoom = 1;
  Arrangement arrangement;
};

// The last staging is taken even if it overflows. The answer holds still during a drag and during Play.
const Fit& fit_stage(Ui& ui, const std::vector<Staging>& stagings, const StageRoom& room);

}  // namespace dikkat
