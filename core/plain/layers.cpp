#include <numbers>
#include <xtensor/core/xmath.hpp>
#include <xtensor/generators/xbuilder.hpp>
#include <xtensor/misc/xmanipulation.hpp>
#include <xtensor/views/xview.hpp>

#include "plain/plain.hpp"

namespace dikkat::plain {

// (…, n, m) -> (…, m, n)
Array transposed(const Array& x) { return xt::swapaxes(x, -2, -1); }

// (…, n, k) · (…, k, m) -> (…, n, m): each result is Σₖ a[n, k] × b[k, m].
Array matmul(const Array& a, const Array& b) {
  const Array products = xt::expand_dims(a, a.dimension()) * xt::expand_dims(b, b.dimension() - 2);
  return xt::sum(products, {products.dimension() - 2});
}

// x: n × inputs, w: inputs × outputs, bias: 1 × outputs
Array linear(const Array& x, const Array& w, const Array& bias) { return matmul(x, w) + bias; }

// Each word's row of the table.
Array embed(const Array& table, const Indices& words) { return xt::view(table, xt::keep(words), xt::all()); }

Array relu(const Array& x) { return xt::maximum(x, 0.0); }

Array sigmoid(const Array& x) { return 1.0 / (1.0 + xt::exp(-x)); }

Array tanh(const Array& x) { return xt::tanh(x); }

// A smooth ReLU, as GPT-2 approximates it.
Array gelu(const Array& x) {
  return 0.5 * x * (1.0 + tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
}

// What that approximates: x times the chance that a standard normal number is below it.
Array exact_gelu(const Array& x) { return 0.5 * x * (1.0 + xt::erf(x / std::numbers::sqrt2)); }

Array silu(const Array& x) { return x * sigmoid(x); }

// A GRU's gate: all of a where the share is 0, and all of b where it is 1.
Array blend(const Array& a, const Array& b, const Array& share) { return (1.0 - share) * a + share * b; }

// To mean 0 and variance 1 along one axis: 0, down the batch, for BatchNorm; 1, along a sample, for LayerNorm.
Array normalize(const Array& x, int axis, double epsilon) {
  const Array centred = x - mean_along(x, axis);
  const Array variance = mean_along(centred * centred, axis);
  return centred / xt::sqrt(variance + epsilon);
}

// The same as many tutorials write it: (x − mean) / (sample standard deviation + ε).
Array normalize_simply(const Array& x, int axis, double epsilon) {
  const Array centred = x - mean_along(x, axis);
  const Array variance = sum_along(centred * centred, axis) / static_cast<double>(x.shape(axis) - 1);
  return centred / (xt::sqrt(variance) + epsilon);
}

Array layer_norm(const Array& x, const Array& gamma, const Array& beta, double epsilon) {
  return normalize(x, 1, epsilon) * gamma + beta;
}

Array rms_norm(const Array& x, const Array& gamma, double epsilon) {
  return x / xt::sqrt(mean_along(x * x, 1) + epsilon) * gamma;
}

// RoPE for one head, n × d. Each pair (a, b) is an arrow, which its position turns; later pairs turn more slowly.
Array rotate(const Array& x, int first, double base) {
  const auto half = static_cast<int>(x.shape(1) / 2);
  const Array a = xt::view(x, xt::all(), xt::range(0, half));
  const Array b = xt::view(x, xt::all(), xt::range(half, 2 * half));
  const Array positions = xt::expand_dims(xt::arange<double>(first, first + static_cast<double>(x.shape(0))), 1);
  const Array angles = positions * xt::pow(base, -xt::arange<double>(half) / half);
  return xt::concatenate(
      xt::xtuple(a * xt::cos(angles) - b * xt::sin(angles), b * xt::cos(angles) + a * xt::sin(angles)), 1);
}

}  // namespace dikkat::plain
