// Every operation, written as its formula is. This is the place to read what Dikkat computes.
// The kernels in core/math give the same numbers faster, and tests/unit/plain_test.cpp holds each against its twin
// here.
#pragma once

#include <xtensor/containers/xarray.hpp>

namespace dikkat::plain {

// Any number of dimensions. Vectors are rows, so the last axis runs along a vector.
using Array = xt::xarray<double>;
using Indices = xt::xarray<int>;

// layers.cpp
Array transposed(const Array& x);
Array matmul(const Array& a, const Array& b);
Array linear(const Array& x, const Array& w, const Array& bias);
Array embed(const Array& table, const Indices& words);
Array relu(const Array& x);
Array sigmoid(const Array& x);
Array tanh(const Array& x);
Array gelu(const Array& x);
Array exact_gelu(const Array& x);
Array silu(const Array& x);
Array blend(const Array& a, const Array& b, const Array& share);
Array normalize(const Array& x, int axis, double epsilon);
Array normalize_simply(const Array& x, int axis, double epsilon);
Array layer_norm(const Array& x, const Array& gamma, const Array& beta, double epsilon);
Array rms_norm(const Array& x, const Array& gamma, double epsilon);
Array rotate(const Array& x, int first, double base);

// attention.cpp
Array softmax(const Array& scores);
Array causal_mask(int n);
Array window_mask(int n, int window);
Array attention_weights(const Array& q, const Array& k, const Array& allowed);
Array attention(const Array& q, const Array& k, const Array& v, const Array& allowed);
Array split_heads(const Array& x, int heads);
Array join_heads(const Array& x);
Array multi_head_attention(const Array& q, const Array& k, const Array& v, const Array& allowed, int heads);

// learning.cpp
Array log_softmax(const Array& logits);
double cross_entropy(const Array& logits, const Array& one_hot);
Array cross_entropy_gradient(const Array& logits, const Array& one_hot);
Array softmax_gradient(const Array& weights, const Array& d_weights);
Array normalize_gradient(const Array& x, const Array& d_normalized, int axis, double epsilon);
struct AttentionGradients {
  Array q, k, v;
};
AttentionGradients attention_gradients(const Array& q, const Array& k, const Array& v, const Array& d_context);
struct Adam {
  Array mean = 0.0;
  Array square = 0.0;
  int steps = 0;
  Array step(const Array& weights, const Array& gradient, double learning_rate);
};

// statistics.cpp
Array sum_along(const Array& x, int axis);
Array mean_along(const Array& x, int axis);
double standard_deviation(const Array& x);
Array cosines(const Array& rows);
Array histogram(const Array& x, double low, double high, int bins);

}  // namespace dikkat::plain
