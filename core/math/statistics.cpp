#include "math/statistics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

namespace dikkat {

double standard_deviation(std::span<const float> values) {
  using Pair = double __attribute__((vector_size(2 * sizeof(double))));
  using FloatPair = float __attribute__((vector_size(2 * sizeof(float))));
  // One pass. Measured from the first value, the two sums do not cancel.
  const double first = values.front();
  std::array<Pair, 2> totals{};
  std::array<Pair, 2> squares{};
  std::size_t i = 0;
  for (; i + 4 <= values.size(); i += 4) {
    for (const std::size_t half : {0, 1}) {
      FloatPair pair;
      std::memcpy(&pair, &values[i + 2 * half], sizeof pair);
      const Pair distance = __builtin_convertvector(pair, Pair) - first;
      totals[half] += distance;
      squares[half] += distance * distance;
    }
  }
  double total = totals[0][0] + totals[0][1] + totals[1][0] + totals[1][1];
  double square = squares[0][0] + squares[0][1] + squares[1][0] + squares[1][1];
  for (const float value : values.subspan(i)) {
    total += value - first;
    square += (value - first) * (value - first);
  }
  const auto n = static_cast<double>(values.size());
  return std::sqrt(std::max(square - total * total / n, 0.0) / (n - 1));
}

float largest_magnitude(const Matrix& m) {
  // Magnitudes are ordered as their bits are, and a loop over integers vectorises.
  int largest = 0;
  for (int i = 0; i < m.rows(); ++i) {
    for (const float value : m.row(i)) {
      const int magnitude = std::bit_cast<int>(std::abs(value));
      largest = std::max(largest, magnitude < std::bit_cast<int>(kInfinity) ? magnitude : 0);
    }
  }
  return std::bit_cast<float>(largest);
}

bool all_finite(const Matrix& m) {
  return std::ranges::all_of(m.flat(), [](float value) { return std::isfinite(value); });
}

int count_beyond(std::span<const float> values, float middle, float reach) {
  return static_cast<int>(std::ranges::count_if(values, [=](float value) { return std::abs(value - middle) > reach; }));
}

int argmax(std::span<const float> values) {
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

std::vector<int> largest(std::span<const float> values, int count) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rank = [&](int i) { return std::pair(std::isnan(values[i]) ? kInfinity : -values[i], i); };
  const auto end = order.begin() + std::min(count, count_of(values));
  std::ranges::partial_sort(order, end, {}, rank);
  return {order.begin(), end};
}

}  // namespace dikkat
