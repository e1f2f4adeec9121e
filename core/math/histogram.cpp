// A counter in memory makes each value wait for the one before it. Comparing sixteen bytes at once is twice as fast.
#include "math/histogram.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "math/lanes.hpp"

namespace dikkat {
namespace {

using Bytes = std::uint8_t __attribute__((vector_size(sizeof(Lanes))));

constexpr int kPerBytes = sizeof(Bytes);
constexpr int kMostBytes = 255;  // that can be counted in one byte
constexpr int kBinsAtOnce = 5;
constexpr float kNoBin = 255;

// Writes the bin of each value, in no particular order, and returns the part of `room` that it took.
std::span<const Bytes> sort_into_bins(std::span<Bytes> room, std::span<const float> values, Bins range, int bins) {
  const Lanes low = held(range.low);
  const Lanes per_unit = held(static_cast<float>(bins) / (range.high - range.low));
  const Lanes first = held(0);
  const Lanes last = held(static_cast<float>(bins - 1));
  const Lanes no_bin = held(kNoBin);
  // Adding 2^23 leaves a whole number in the low bits, which is far cheaper than a cast in WebAssembly.
  const Lanes to_low_bits = held(0x1p23F);
  const auto bins_of = [&](const float* sixteen) {
    LaneBits packed{};
    for (int i = 0; i < kPerBytes; i += kLanes) {
      const Lanes inside = clamped((load_lanes(sixteen + i) - low) * per_unit, first, last);
      Lanes place = inside < no_bin ? inside : no_bin;
      for (int lane = 0; lane < kLanes; ++lane) place[lane] = std::floor(place[lane]);
      packed = packed << 8U | (std::bit_cast<LaneBits>(place + to_low_bits) ^ std::bit_cast<LaneBits>(to_low_bits));
    }
    return std::bit_cast<Bytes>(packed);
  };
  std::size_t used = 0;
  for (; values.size() >= kPerBytes; values = values.subspan(kPerBytes)) room[used++] = bins_of(values.data());
  if (!values.empty()) {
    std::array<float, kPerBytes> rest;
    rest.fill(std::nanf(""));
    std::ranges::copy(values, rest.begin());
    room[used++] = bins_of(rest.data());
  }
  return room.first(used);
}

// Adds to the counts of `kBinsAtOnce` bins.
void count_bins(int* counts, int first_bin, std::span<const Bytes> sorted) {
  std::array<Bytes, kBinsAtOnce> tallies{};
#pragma nounroll
  for (const Bytes sixteen : sorted) {
    for (int i = 0; i < kBinsAtOnce; ++i)
      tallies[i] -= std::bit_cast<Bytes>(sixteen == static_cast<std::uint8_t>(first_bin + i));
  }
  for (int i = 0; i < kBinsAtOnce; ++i) {
    const LaneBits fours = std::bit_cast<LaneBits>(tallies[i]);
    const LaneBits pairs = (fours & 0xFF00FFU) + (fours >> 8U & 0xFF00FFU);
    const std::uint32_t halves = pairs[0] + pairs[1] + pairs[2] + pairs[3];
    counts[i] += static_cast<int>((halves & 0xFFFFU) + (halves >> 16U));
  }
}

}  // namespace

void histogram(std::span<float> shares, std::span<const float> values, Bins range) {
  const auto bins = static_cast<int>(shares.size());
  std::vector<int> counts(bins + kBinsAtOnce);
  std::array<Bytes, kMostBytes> room;
  for (std::span<const float> rest = values; !rest.empty();) {
    const std::size_t size = std::min(rest.size(), sizeof room);
    const std::span<const Bytes> sorted = sort_into_bins(room, rest.first(size), range, bins);
    for (int bin = 0; bin < bins; bin += kBinsAtOnce) count_bins(&counts[bin], bin, sorted);
    rest = rest.subspan(size);
  }
  for (int bin = 0; bin < bins; ++bin)
    shares[bin] = static_cast<float>(counts[bin]) / static_cast<float>(values.size());
}

}  // namespace dikkat
