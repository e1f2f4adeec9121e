#pragma once

#include "math/lanes.hpp"

namespace dikkat {

struct Normals {
  Lanes by_cosine;
  Lanes by_sine;
};

// √(−2 ln(1 − u)) times the cosine and the sine of 2πv, for u and v in [0, 1). Within 3e-7 of that radius.
Normals box_muller(Lanes u, Lanes v);

}  // namespace dikkat
