#include "math/rotation.hpp"

#include <cmath>

namespace dikkat {

float Rotation::frequency(int pair) const {
  return 1 / std::pow(base, static_cast<float>(2 * pair) / static_cast<float>(head_width));
}

Matrix rotated(const Matrix& x, const Rotation& rotation) {
  Matrix out = Matrix::uninitialized(x.rows(), x.columns());
  const int half = rotation.head_width / 2;
  for (int pair = 0; pair < half; ++pair) {
    const float frequency = rotation.frequency(pair);
    for (int row = 0; row < x.rows(); ++row) {
      const float angle = static_cast<float>(rotation.first + row) * frequency;
      const float cosine = std::cos(angle);
      const float sine = std::sin(angle);
      for (int i = pair; i < x.columns(); i += rotation.head_width) {
        out(row, i) = x(row, i) * cosine - x(row, i + half) * sine;
        out(row, i + half) = x(row, i + half) * cosine + x(row, i) * sine;
      }
    }
  }
  return out;
}

}  // namespace dikkat
