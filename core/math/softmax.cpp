#include "math/softmax.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <xsimd/xsimd.hpp>

namespace dikkat {
namespace {

using Lanes = xsimd::batch<float>;
constexpr int kLanes = Lanes::size;

void softmax_row(float* out, const float* x, int size) {
  const int whole = size - size % kLanes;
  std::array<float, kLanes> tail{};
  tail.fill(-kInfinity);
  std::copy(x + whole, x + size, tail.begin());

  // Subtracting the largest score changes no weight and keeps exp from overflowing.
  Lanes peaks = Lanes::load_unaligned(tail.data());
  for (int j = 0; j < whole; j += kLanes) peaks = xsimd::max(peaks, Lanes::load_unaligned(x + j));
  const float peak = xsimd::reduce_max(peaks);
  if (peak == -kInfinity) {
    std::fill(out, out + size, 0.0F);
    return;
  }

  Lanes totals = xsimd::exp(Lanes::load_unaligned(tail.data()) - peak);
  totals.store_unaligned(tail.data());
  for (int j = 0; j < whole; j += kLanes) {
    const Lanes powers = xsimd::exp(Lanes::load_unaligned(x + j) - peak);
    powers.store_unaligned(out + j);
    totals += powers;
  }
  std::copy_n(tail.begin(), size - whole, out + whole);
  const float share = 1 / xsimd::reduce_add(totals);
  for (int j = 0; j < size; ++j) out[j] *= share;
}

}  // namespace

void softmax_into(const Matrix& out, const Matrix& x) {
  for (int i = 0; i < x.rows(); ++i) softmax_row(&out(i, 0), &x(i, 0), x.columns());
}

Matrix softmax(const Matrix& x) {
  Matrix out = Matrix::uninitialized(x.rows(), x.columns());
  softmax_into(out, x);
  return out;
}

void softmax_backward(const Matrix& gradient, const Matrix& weights) {
  for (int i = 0; i < weights.rows(); ++i) {
    const std::span<float> d = gradient.row(i);
    const float mean = std::inner_product(d.begin(), d.end(), weights.row(i).begin(), 0.0F);
    std::ranges::transform(d, weights.row(i), d.begin(),
                           [mean](float own, float weight) { return weight * (own - mean); });
  }
}

}  // namespace dikkat
