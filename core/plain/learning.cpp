// The loss, gradients and the optimiser. `d_x` is how fast the loss grows with x.
#include <xtensor/core/xmath.hpp>

#include "plain/plain.hpp"

namespace dikkat::plain {

Array log_softmax(const Array& logits) { return xt::log(softmax(logits)); }

// Minus the mean, over the rows, of the right word's log-probability.
double cross_entropy(const Array& logits, const Array& one_hot) {
  return -mean_along(sum_along(one_hot * log_softmax(logits), 1), 0)(0, 0);
}

// The prediction minus the target.
Array cross_entropy_gradient(const Array& logits, const Array& one_hot) {
  return (softmax(logits) - one_hot) / static_cast<double>(logits.shape(0));
}

// Raising one score takes weight from the others, hence the subtraction.
Array softmax_gradient(const Array& weights, const Array& d_weights) {
  return weights * (d_weights - sum_along(weights * d_weights, -1));
}

// Whatever would only shift or stretch the whole group is taken out, since normalising undoes it.
Array normalize_gradient(const Array& x, const Array& d_normalized, int axis, double epsilon) {
  const Array centred = x - mean_along(x, axis);
  const Array spread = xt::sqrt(mean_along(centred * centred, axis) + epsilon);
  const Array y = centred / spread;
  return (d_normalized - mean_along(d_normalized, axis) - y * mean_along(d_normalized * y, axis)) / spread;
}

// For one head without a mask.
AttentionGradients attention_gradients(const Array& q, const Array& k, const Array& v, const Array& d_context) {
  const Array weights = attention_weights(q, k, 1.0);
  const Array d_weights = matmul(d_context, transposed(v));
  const Array d_scores = softmax_gradient(weights, d_weights) / std::sqrt(static_cast<double>(q.shape(1)));
  return {.q = matmul(d_scores, k), .k = matmul(transposed(d_scores), q), .v = matmul(transposed(weights), d_context)};
}

// Each weight moves by its average gradient, over the typical size of that gradient.
Array Adam::step(const Array& weights, const Array& gradient, double learning_rate) {
  ++steps;
  mean = 0.9 * mean + 0.1 * gradient;
  square = 0.999 * square + 0.001 * gradient * gradient;
  // Both averages start at zero, and are corrected for it.
  const Array direction = mean / (1 - std::pow(0.9, steps));
  const Array size = xt::sqrt(square / (1 - std::pow(0.999, steps)));
  return weights - learning_rate * direction / (size + 1e-8);
}

}  // namespace dikkat::plain
