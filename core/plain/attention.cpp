// Attention(Q, K, V) = softmax(mask(Q · Kᵀ / √d)) · V
#include <limits>
#include <xtensor/core/xmath.hpp>
#include <xtensor/generators/xbuilder.hpp>
#include <xtensor/misc/xmanipulation.hpp>

#include "plain/plain.hpp"

namespace dikkat::plain {

// Of each row: exp makes every score positive, and the division makes them sum to 1.
Array softmax(const Array& scores) {
  // Taking the row's largest score from each changes no weight, and keeps exp from overflowing.
  const Array largest = xt::amax(scores, {scores.dimension() - 1}, xt::keep_dims | xt::evaluation_strategy::immediate);
  const Array powers = xt::exp(scores - largest);
  return powers / sum_along(powers, -1);
}

// n × n, with 1 where a query may look at a key: at itself and the words before it.
Array causal_mask(int n) { return xt::tril(Array(xt::ones<double>({n, n}))); }

// The same, but at no more than `window` words.
Array window_mask(int n, int window) { return xt::triu(causal_mask(n), 1 - window); }

// q: (…, n, d), k: (…, m, d), allowed: n × m -> (…, n, m)
Array attention_weights(const Array& q, const Array& k, const Array& allowed) {
  const auto d = static_cast<double>(q.shape().back());
  const Array scores = matmul(q, transposed(k)) / std::sqrt(d);
  const Array masked = xt::where(allowed > 0.0, scores, -std::numeric_limits<double>::infinity());
  return softmax(masked);
}

// v: (…, m, d) -> (…, n, d): for each query, a weighted mix of the values.
Array attention(const Array& q, const Array& k, const Array& v, const Array& allowed) {
  return matmul(attention_weights(q, k, allowed), v);
}

// n × width -> heads × n × (width / heads)
Array split_heads(const Array& x, int heads) {
  Array parts = x;
  parts.reshape({static_cast<int>(x.shape(0)), heads, -1});
  return xt::swapaxes(parts, 0, 1);
}

// heads × n × d -> n × (heads × d)
Array join_heads(const Array& x) {
  Array joined = xt::swapaxes(x, 0, 1);
  return joined.reshape({static_cast<int>(x.shape(1)), -1});
}

// Each head attends with its own share of the columns.
Array multi_head_attention(const Array& q, const Array& k, const Array& v, const Array& allowed, int heads) {
  return join_heads(attention(split_heads(q, heads), split_heads(k, heads), split_heads(v, heads), allowed));
}

}  // namespace dikkat::plain
