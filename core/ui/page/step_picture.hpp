// A teacher's picture in a step.
#pragma once

#include "ui/context/ui.hpp"

namespace dikkat {

// As large as fits `room`, but never enlarged. While it is decoded, or if it cannot be, its description stands there.
Rect draw_step_picture(Ui& ui, const StepPicture& picture, Point origin, Point room);

}  // namespace dikkat
