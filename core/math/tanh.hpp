#pragma once

#include <span>

namespace dikkat {

// To a relative error of 4e-7, and exactly ±1 beyond ±8.01. NaN passes through. `out` may be `x`.
void tanh_into(std::span<float> out, std::span<const float> x);

}  // namespace dikkat
