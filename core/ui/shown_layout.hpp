#pragma once

#include "scene/layout.hpp"

namespace dikkat {

// The lab's layout, with only the parts that the view keeps.
Layout make_layout(const Trace& trace, const Params& shown, const Params& view);

}  // namespace dikkat
