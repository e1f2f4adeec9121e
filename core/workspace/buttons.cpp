#include "workspace/buttons.hpp"

namespace dikkat {

void apply_button(Workspace& workspace, const ButtonFigure& button) {
  const GuideStep* step = button.returns_to_step ? workspace.step() : nullptr;
  if (step != nullptr && step->params && *step->params != workspace.params()) {
    workspace.replace(*step->params);
  } else {
    workspace.set_all(button.sets);
  }
}

}  // namespace dikkat
