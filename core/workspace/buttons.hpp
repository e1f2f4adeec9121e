#pragma once

#include "scene/layout.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

// Makes the edit that a layout's button stands for.
void apply_button(Workspace& workspace, const ButtonFigure& button);

}  // namespace dikkat
