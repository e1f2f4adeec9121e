#pragma once

#include "scene/trace.hpp"

namespace dikkat {

// groups × bins: how each of `groups` equal stacks of rows in `samples` spreads over [low, high].
// Also adds `<name>_edges`, the bins + 1 boundaries.
Tensor& add_histogram(Trace& trace, const std::string& name, const Matrix& samples, int groups, int bins, float low,
                      float high);

}  // namespace dikkat
