#pragma once

#include "ui/ui.hpp"

namespace dikkat {

// The track of a number parameter, with its marks. Moves `cursor` down.
void slider(Ui& ui, const Parameter& parameter, Point& cursor, float width);

}  // namespace dikkat
