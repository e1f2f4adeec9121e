#pragma once

#include <span>

namespace dikkat {

// What a histogram's equal bins span together.
struct Bins {
  float low = 0;
  float high = 1;
};

// The share of `values` in each of up to 250 bins. The end bins also take what lies beyond; NaN is in none.
void histogram(std::span<float> shares, std::span<const float> values, Bins range);

}  // namespace dikkat
