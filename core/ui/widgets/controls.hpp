// The control of a parameter, chosen from its declaration.
#pragma once

#include "ui/widgets/buttons.hpp"

namespace dikkat {

// With its label, hint and any refusal. Returns the height.
float draw_control(Ui& ui, const Parameter& parameter, Point origin, float width);

// What it takes to be at ease.
float control_width(const Ui& ui, const Parameter& parameter);

std::vector<Option> choice_options(const Ui& ui, const Parameter& parameter);

}  // namespace dikkat
