#pragma once

#include <bit>
#include <cstdint>

#include "math/matrix.hpp"

namespace dikkat {

// An IEEE float of 16 bits. Its NaN reads as infinite.
inline float from_half(std::uint16_t bits) {
  const unsigned magnitude = bits & 0x7FFFU;
  // Shifted into a float's place, a half is 2^112 too small, subnormals included.
  const float value = magnitude >= 0x7C00U ? kInfinity : std::bit_cast<float>(magnitude << 13U) * 0x1p112F;
  return (bits & 0x8000U) != 0 ? -value : value;
}

// The nearest, for a value that is in a half's range.
inline std::uint16_t to_half(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value * 0x1p-112F);
  return static_cast<std::uint16_t>(((bits >> 16U) & 0x8000U) | (((bits + 0x1000U) >> 13U) & 0x7FFFU));
}

}  // namespace dikkat
