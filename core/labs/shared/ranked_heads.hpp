#pragma once

#include "scene/layout.hpp"

namespace dikkat {

// measure: layers × heads. A click on a row sets `layer` and `head`. Its column is headed table.<the measure's name>.
TableFigure ranked_heads(const Layout& layout, const Tensor& measure, bool smallest_first = false);

}  // namespace dikkat
