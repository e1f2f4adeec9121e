#pragma once

#include "math/histogram.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// shares: a row from `histogram` for each group of `total` samples. Also adds `<name>_edges`, the bins' boundaries.
Tensor& add_histogram(Trace& trace, const std::string& name, const Matrix& shares, int total, Bins range);

}  // namespace dikkat
