#pragma once

#include "ui/figures/layout.hpp"

namespace dikkat {

// The gpt lab's picture, with whatever the trace has.
void add_gpt_picture(Layout& layout, Panel& panel);

}  // namespace dikkat
