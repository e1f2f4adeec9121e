// Reverse-mode gradients. Each operation computes its result, and leaves on the tape how to pass a gradient back.
#pragma once

#include <functional>

#include "math/elementwise.hpp"
#include "math/norms.hpp"
#include "math/rotation.hpp"
#include "nn/batched_attention.hpp"

namespace dikkat {

// A published model's matrix. It has a layout of its own, and is never changed.
class FrozenWeights {
 public:
  virtual ~FrozenWeights() = default;
  // x · this
  virtual Matrix multiply(const Matrix& x) const = 0;
  // x · thisᵀ, which takes a gradient back through `multiply`.
  virtual Matrix multiply_transposed(const Matrix& x) const = 0;
  // For one that has an adapter beside it: adds to that adapter's gradient, given a product's input and gradient.
  virtual void add_adapter_gradient(const Matrix& /*x*/, const Matrix& /*gradient*/) const {}
};

struct Variable {
  Matrix value;
  // Of the loss; empty when the tape is not recording, and for a weight that is not trained. The backward pass adds to
  // it even where the value is const.
  mutable Matrix gradient;
  const FrozenWeights* frozen = nullptr;  // a published matrix has this, and neither of the above

  // The same numbers and gradients, in rows of another length.
  Variable with_columns(int columns) const {
    const int rows = value.size() / columns;
    return {value.reshaped(rows, columns), gradient.empty() ? gradient : gradient.reshaped(rows, columns)};
  }
};

class Tape {
 public:
  // Unless it `keeps_gradients`, the backward pass works in a result's gradient once that has been passed on.
  explicit Tape(bool recording, bool keeps_gradients = false)
      : recording_(recording), keeps_gradients_(keeps_gradients) {}

  bool recording() const { return recording_; }
  // Throws a logic_error while the tape records.
  void require_no_gradient() const;

  // A value with a gradient of zero.
  Variable leaf(Matrix value) const;

  // The rows of `table` that `ids` name.
  Variable embed(const Variable& table, const std::vector<int>& ids);
  // x · w, plus `bias` on each row unless it is empty. If `known` is not empty, it is taken as that result.
  Variable linear(const Variable& x, const Variable& w, const Variable& bias, const Matrix& known = {});
  Variable add(const Variable& a, const Variable& b);
  Variable multiply(const Variable& a, const Variable& b);
  // a + share × (b − a), cell by cell.
  Variable blend(const Variable& a, const Variable& b, const Variable& share);
  Variable activate(const Variable& x, Activation activation);
  // LayerNorm or BatchNorm. Empty `statistics` are filled with those of x. Stored ones are used, and give no gradient.
  Variable norm(const Variable& x, const Variable& gamma, const Variable& beta, const NormOptions& options,
                NormStatistics& statistics);
  Variable rms_norm(const Variable& x, const Variable& gamma, float epsilon, Matrix& spreads);
  Variable rotate(const Variable& x, const Rotation& rotation);
  // weights · v, where `weights` are attention's of q and k. The gradient goes back through them to all three.
  Variable mix(const Variable& q, const Variable& k, const Variable& v, const Matrix& weights, int heads,
               const Visibility& visibility, bool scaled = true);
  // Row i of part t becomes row i × parts + t: an RNN's results, which come step by step, are reordered sentence by
  // sentence.
  Variable interleave(const std::vector<Variable>& parts);

  // Repeats each head's columns `times` times, so that heads which share keys or values each have their own.
  Variable repeat_heads(const Variable& x, int head_width, int times);
  // `value` is x with some cells set. The gradient goes back only where `untouched` is 1, and not where it is 0.
  Variable overwrite(const Variable& x, Matrix value, const Matrix& untouched);

  // Adds to every gradient, given that of the last result.
  void backward();

 private:
  // Each row of x times the one row of `gamma`.
  Variable scale(const Variable& x, const Variable& gamma);
  void on_backward(std::function<void()> step);

  bool recording_;
  bool keeps_gradients_;
  std::vector<std::function<void()>> steps_;
};

}  // namespace dikkat
