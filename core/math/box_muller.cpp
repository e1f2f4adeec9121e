// The C library's log, sin and cos would take a third of a frame in which the signal lab's size is dragged.
#include "math/box_muller.hpp"

#include <bit>
#include <cmath>
#include <numbers>

namespace dikkat {
namespace {

using Integers = int __attribute__((vector_size(sizeof(Lanes))));

// For a normal float above 0. With x = m × 2^n and m near 1, ln(m) = 2 artanh((m − 1) / (m + 1)) is a short series.
Lanes logarithm(Lanes x) {
  constexpr int kLowestMantissa = std::bit_cast<int>(std::numbers::sqrt2_v<float> / 2);
  const Integers n = (std::bit_cast<Integers>(x) - kLowestMantissa) >> 23;
  const Lanes m = std::bit_cast<Lanes>(std::bit_cast<Integers>(x) - n * (1 << 23));
  const Lanes s = (m - 1.0F) / (m + 1.0F);
  const Lanes s2 = s * s;
  const Lanes half = s + s * s2 * (1.0F / 3 + s2 * (1.0F / 5 + s2 * (1.0F / 7 + s2 * (1.0F / 9))));
  return __builtin_convertvector(n, Lanes) * std::numbers::ln2_v<float> + (half + half);
}

// The cosine and sine of an angle from 0 to 2π: whole quarter turns, and a series for the rest.
Normals on_circle(Lanes angle) {
  // Adding this rounds to a whole number, and leaves it in the low bits.
  constexpr float kRounder = 0x1.8p23F;
  // π / 2 in two parts, of which the first is short enough to multiply by a count of turns exactly.
  constexpr float kQuarterHigh = 0x1.921fp0F;
  constexpr auto kQuarterLow = static_cast<float>(std::numbers::pi / 2 - kQuarterHigh);
  const Lanes rounded = angle * (2 * std::numbers::inv_pi_v<float>)+kRounder;
  const Lanes turns = rounded - kRounder;
  const Lanes r = angle - turns * kQuarterHigh - turns * kQuarterLow;
  const Lanes r2 = r * r;
  const Lanes sine = r + r * r2 * (-1.0F / 6 + r2 * (1.0F / 120 + r2 * (-1.0F / 5040 + r2 * (1.0F / 362880))));
  const Lanes cosine = 1.0F + r2 * (-0.5F + r2 * (1.0F / 24 + r2 * (-1.0F / 720 + r2 * (1.0F / 40320))));

  const Integers quarter = std::bit_cast<Integers>(rounded);
  const Lanes x = (quarter & 1) == 0 ? cosine : -sine;
  const Lanes y = (quarter & 1) == 0 ? sine : cosine;
  return {(quarter & 2) == 0 ? x : -x, (quarter & 2) == 0 ? y : -y};
}

}  // namespace

Normals box_muller(Lanes u, Lanes v) {
  Lanes radius = -2.0F * logarithm(1.0F - u);
  for (int lane = 0; lane < kLanes; ++lane) radius[lane] = std::sqrt(radius[lane]);
  const Normals direction = on_circle(2 * std::numbers::pi_v<float> * v);
  return {radius * direction.by_cosine, radius * direction.by_sine};
}

}  // namespace dikkat
