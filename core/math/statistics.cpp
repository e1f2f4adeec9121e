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

void histogram(std::span<float> shares, std::span<const float> values, Bins range) {
  const int bins = count_of(shares);
  const float per_unit = static_cast<float>(bins) / (range.high - range.low);
  const auto last = static_cast<float>(bins - 1);
  // Bins are worked out a block at a time, in a loop that vectorises. NaN goes to one past the last.
  // Neighbours are counted apart, so that a run in one bin does not wait on a single counter.
  std::vector<std::array<int, 4>> counts(bins + 1);
  std::array<int, 256> block{};
  for (std::size_t first = 0; first < values.size(); first += block.size()) {
    const std::size_t size = std::min(block.size(), values.size() - first);
    for (std::size_t i = 0; i < size; ++i) {
      const float place = (values[first + i] - range.low) * per_unit;
      const float inside = std::min(std::max(place, 0.0F), last);
      // Adding 2^23 leaves the nearest whole number in the low bits, which is far cheaper than a cast in WebAssembly.
      block[i] = std::bit_cast<int>((std::isnan(place) ? last + 1 : std::floor(inside)) + 0x1p23F) & 0xFFFF;
    }
    std::fill(block.begin() + size, block.end(), bins);
    for (std::size_t i = 0; i < size; i += 4) {
      for (const int lane : {0, 1, 2, 3}) ++counts[block[i + lane]][lane];
    }
  }
  for (int bin = 0; bin < bins; ++bin)
    shares[bin] =
        static_cast<float>(std::reduce(counts[bin].begin(), counts[bin].end())) / static_cast<float>(values.size());
}

}  // namespace dikkat
