// Four floats at a time, for the inner loops of the kernels. One instruction each in WebAssembly SIMD.
#pragma once

#include <cstring>

namespace dikkat {

inline constexpr int kLanes = 4;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

inline Lanes load_lanes(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store_lanes(float* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

}  // namespace dikkat
