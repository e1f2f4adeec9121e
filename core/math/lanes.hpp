// Four floats at a time, for the inner loops of the kernels. One instruction each in WebAssembly SIMD.
#pragma once

#include <cstring>

namespace dikkat {

inline constexpr int kLanes = 4;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using LaneBits = unsigned __attribute__((vector_size(sizeof(Lanes))));

inline Lanes load_lanes(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store_lanes(float* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

// A constant for a loop. Chromium builds a literal vector anew at each use, but keeps an unknown one in a register.
inline Lanes held(float value) {
  const volatile float unknown = value;
  return Lanes{} + unknown;
}

// NaN passes through.
inline Lanes clamped(Lanes x, Lanes low, Lanes high) {
  const Lanes raised = x < low ? low : x;
  return high < raised ? high : raised;
}

}  // namespace dikkat
