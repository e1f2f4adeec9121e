#include "math/rotation.hpp"

#include <cmath>

namespace dikkat {
namespace {

Matrix turned(const Matrix& x, const Rotation& rotation, float way) {
  Matrix out = x.clone();
  const int half = rotation.pairs();
  const int length = rotation.length > 0 ? rotation.length : x.rows();
  for (int pair = 0; pair < half; ++pair) {
    const float frequency = rotation.frequency(pair);
    for (int place = 0; place < length; ++place) {
      const float angle = static_cast<float>(rotation.first + place) * frequency;
      const float cosine = rotation.gain * std::cos(angle);
      const float sine = way * rotation.gain * std::sin(angle);
      for (int row = place; row < x.rows(); row += length) {
        for (int i = pair; i < x.columns(); i += rotation.head_width) {
          out(row, i) = x(row, i) * cosine - x(row, i + half) * sine;
          out(row, i + half) = x(row, i + half) * cosine + x(row, i) * sine;
        }
      }
    }
  }
  return out;
}

}  // namespace

float Rotation::frequency(int pair) const {
  if (!frequencies.empty()) return frequencies(0, pair);
  return 1 / std::pow(base, static_cast<float>(pair) / static_cast<float>(pairs()));
}

Matrix rotated(const Matrix& x, const Rotation& rotation) { return turned(x, rotation, 1); }

Matrix rotated_back(const Matrix& x, const Rotation& rotation) { return turned(x, rotation, -1); }

}  // namespace dikkat
