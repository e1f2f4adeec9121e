// RoPE: a position turns each head's numbers, two at a time.
#pragma once

#include "math/matrix.hpp"

namespace dikkat {

// In a head, number i makes a pair with number i + pairs().
struct Rotation {
  int head_width = 0;
  float base = 10'000;
  int first = 0;    // the position of the first row
  int length = 0;   // where sequences are stacked, the rows of each
  int partial = 0;  // if it is not 0, only so many of each head's first numbers are turned
  // Scaled RoPE gives each pair a frequency of its own, 1 × pairs(), and may also lengthen what it turns.
  Matrix frequencies;
  float gain = 1;

  int pairs() const { return (partial > 0 ? partial : head_width) / 2; }
  // The angle for each step of position.
  float frequency(int pair) const;
};

// x: n × (heads × head_width)
Matrix rotated(const Matrix& x, const Rotation& rotation);
// Turned the other way, which is also how a gradient goes back.
Matrix rotated_back(const Matrix& x, const Rotation& rotation);

}  // namespace dikkat
