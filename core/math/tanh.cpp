// plain::tanh, fast: a ratio of two polynomials, four numbers at a time.
#include "math/tanh.hpp"

#include <array>

#include "math/lanes.hpp"

namespace dikkat {

void tanh_into(std::span<float> out, std::span<const float> x) {
  // tanh(x) ≈ x × P(x²) / Q(x²), fitted for the least relative error over [0, 8]. Highest power first.
  const std::array p{held(1.5292438e-8F), held(2.193911e-5F), held(3.5743124e-3F), held(0.13446794F)};
  const std::array q{held(8.5476853e-7F), held(3.4157172e-4F), held(2.61748e-2F), held(0.46780124F)};
  const Lanes one = held(1);
  // Where the ratio first reaches 1.
  constexpr float kFlatFrom = 8.005004F;
  const Lanes high = held(kFlatFrom);
  const Lanes low = held(-kFlatFrom);
  const auto tanh_of = [&](Lanes values) {
    const Lanes inside = clamped(values, low, high);
    const Lanes square = inside * inside;
    const auto polynomial = [&](const std::array<Lanes, 4>& c) {
      return (((c[0] * square + c[1]) * square + c[2]) * square + c[3]) * square + one;
    };
    return inside * polynomial(p) / polynomial(q);
  };
  std::size_t at = 0;
  for (; at + kLanes <= x.size(); at += kLanes) store_lanes(&out[at], tanh_of(load_lanes(&x[at])));
  for (; at < x.size(); ++at) out[at] = tanh_of(Lanes{} + x[at])[0];
}

}  // namespace dikkat
