#include "math/random.hpp"

#include <cmath>
#include <numbers>

namespace dikkat {
namespace {

// PyTorch draws whole blocks in float32, and anything smaller one value at a time in double.
constexpr int kBlock = 16;

}  // namespace

double Random::wide_uniform() {
  const std::uint64_t high = words_();
  const std::uint64_t low = words_();
  return static_cast<double>((high << 32U | low) & ((1ULL << 53U) - 1)) / 0x1p53;
}

// Box-Muller makes two values; the second waits for the next call.
float Random::next_normal() {
  if (spare_normal_) {
    const double spare = *spare_normal_;
    spare_normal_.reset();
    return static_cast<float>(spare);
  }
  const double angle = 2 * std::numbers::pi * wide_uniform();
  const double radius = std::sqrt(-2 * std::log1p(-wide_uniform()));
  spare_normal_ = radius * std::sin(angle);
  return static_cast<float>(radius * std::cos(angle));
}

void Random::fill_block(float* block) {
  for (int j = 0; j < kBlock; ++j) block[j] = uniform();
  for (int j = 0; j < kBlock / 2; ++j) {
    const float radius = std::sqrt(-2 * std::log(1 - block[j]));
    const float angle = 2 * std::numbers::pi_v<float> * block[j + kBlock / 2];
    block[j] = radius * std::cos(angle);
    block[j + kBlock / 2] = radius * std::sin(angle);
  }
}

Matrix Random::randn(int rows, int columns) {
  ++draws;
  Matrix result = Matrix::uninitialized(rows, columns);
  const int size = result.size();
  if (size < kBlock) {
    for (float& value : result.flat()) value = next_normal();
    return result;
  }
  for (int first = 0; first + kBlock <= size; first += kBlock) fill_block(result.data() + first);
  // A ragged tail uses up its uniforms, and then the last 16 places are drawn afresh.
  if (const int tail = size % kBlock) {
    words_.discard(tail);
    fill_block(result.data() + size - kBlock);
  }
  return result;
}

}  // namespace dikkat
