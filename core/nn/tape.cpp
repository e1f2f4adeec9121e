#include "nn/tape.hpp"

#include <algorithm>
#include <stdexcept>

#include "math/product.hpp"
#include "math/shapes.hpp"

namespace dikkat {
namespace {

// Calls visit(i) for each cell of a contiguous matrix.
template <class Visit>
void each_index(const Matrix& m, Visit visit) {
  for (int i = 0, size = m.size(); i < size; ++i) visit(i);
}

}  // namespace

Variable Tape::leaf(Matrix value) const {
  Matrix gradient = recording_ ? Matrix(value.rows(), value.columns()) : Matrix();
  return {std::move(value), std::move(gradient)};
}

void Tape::on_backward(std::function<void()> step) {
  if (recording_) steps_.push_back(std::move(step));
}

void Tape::require_no_gradient() const {
  if (recording_) throw std::logic_error("this operation has no gradient");
}

void Tape::backward() {
  for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
}

Variable Tape::embed(const Variable& table, const std::vector<int>& ids) {
  Variable out = leaf(gather_rows(table.value, ids));
  on_backward([=] {
    for (int i = 0; i < count_of(ids) && !table.gradient.empty(); ++i)
      add_to_rows(table.gradient.slice_rows(ids[i], 1), out.gradient.slice_rows(i, 1));
  });
  return out;
}

Variable Tape::linear(const Variable& x, const Variable& w, const Variable& bias, const Matrix& known) {
  Matrix product = known;
  if (known.empty()) {
    product = w.frozen != nullptr ? w.frozen->multiply(x.value) : dikkat::multiply(x.value, w.value);
    if (!bias.value.empty()) add_to_rows(product, bias.value);
  }
  Variable out = leaf(std::move(product));
  on_backward([=] {
    if (w.frozen != nullptr) {
      w.frozen->add_adapter_gradient(x.value, out.gradient);
      return add_scaled(x.gradient, w.frozen->multiply_transposed(out.gradient));
    }
    add_product(x.gradient, out.gradient, w.value, Transpose::kSecond);
    if (!w.gradient.empty()) add_product(w.gradient, x.value, out.gradient, Transpose::kFirst);
    if (!bias.gradient.empty()) add_column_sums(bias.gradient, out.gradient);
  });
  return out;
}

Variable Tape::add(const Variable& a, const Variable& b) {
  Variable out = leaf(sum(a.value, b.value));
  on_backward([=] {
    add_scaled(a.gradient, out.gradient);
    add_scaled(b.gradient, out.gradient);
  });
  return out;
}

Variable Tape::multiply(const Variable& a, const Variable& b) {
  Variable out = leaf(a.value.clone());
  each_index(out.value, [y = out.value.data(), x = b.value.data()](int i) { y[i] *= x[i]; });
  on_backward([=] {
    each_index(out.value, [&, d = out.gradient.data()](int i) {
      a.gradient.data()[i] += d[i] * b.value.data()[i];
      b.gradient.data()[i] += d[i] * a.value.data()[i];
    });
  });
  return out;
}

Variable Tape::blend(const Variable& a, const Variable& b, const Variable& share) {
  Variable out = leaf(a.value.clone());
  each_index(out.value, [y = out.value.data(), to = b.value.data(), s = share.value.data()](int i) {
    y[i] += s[i] * (to[i] - y[i]);
  });
  on_backward([=] {
    each_index(out.value, [&, d = out.gradient.data(), s = share.value.data()](int i) {
      a.gradient.data()[i] += d[i] * (1 - s[i]);
      b.gradient.data()[i] += d[i] * s[i];
      share.gradient.data()[i] += d[i] * (b.value.data()[i] - a.value.data()[i]);
    });
  });
  return out;
}

Variable Tape::activate(const Variable& x, Activation activation) {
  Variable out = leaf(Matrix::uninitialized(x.value.rows(), x.value.columns()));
  dikkat::activate(out.value, x.value, activation);
  on_backward([=, keeps = keeps_gradients_] {
    Matrix passed = keeps ? out.gradient.clone() : out.gradient;
    activate_backward_in_place(passed, x.value, out.value, activation);
    add_scaled(x.gradient, passed);
  });
  return out;
}

Variable Tape::scale(const Variable& x, const Variable& gamma) {
  Variable out = leaf(x.value.clone());
  multiply_rows(out.value, gamma.value);
  on_backward([=, keeps = keeps_gradients_] {
    if (!gamma.gradient.empty()) {
      Matrix weighted = out.gradient.clone();
      each_index(weighted, [y = weighted.data(), n = x.value.data()](int i) { y[i] *= n[i]; });
      add_column_sums(gamma.gradient, weighted);
    }
    Matrix passed = keeps ? out.gradient.clone() : out.gradient;
    multiply_rows(passed, gamma.value);
    add_scaled(x.gradient, passed);
  });
  return out;
}

Variable Tape::norm(const Variable& x, const Variable& gamma, const Variable& beta, const NormOptions& options,
                    NormStatistics& statistics) {
  const bool stored = !statistics.mean.empty();
  if (stored) require_no_gradient();
  Variable normalized = leaf(stored ? normalized_by(x.value, statistics.mean, statistics.variance, options.epsilon)
                                    : Matrix::uninitialized(x.value.rows(), x.value.columns()));
  if (!stored) statistics = normalize(normalized.value, x.value, options);
  on_backward([=] {
    normalize_backward(normalized.gradient, normalized.gradient, normalized.value, statistics, options);
    add_scaled(x.gradient, normalized.gradient);
  });
  Variable out = scale(normalized, gamma);
  add_to_rows(out.value, beta.value);
  if (!beta.gradient.empty()) on_backward([=] { add_column_sums(beta.gradient, out.gradient); });
  return out;
}

Variable Tape::rms_norm(const Variable& x, const Variable& gamma, float epsilon, Matrix& spreads) {
  Variable normalized = leaf(Matrix::uninitialized(x.value.rows(), x.value.columns()));
  spreads = normalize_by_size(normalized.value, x.value, epsilon);
  on_backward([=] {
    normalize_by_size_backward(normalized.gradient, normalized.gradient, normalized.value, spreads);
    add_scaled(x.gradient, normalized.gradient);
  });
  return scale(normalized, gamma);
}

Variable Tape::rotate(const Variable& x, const Rotation& rotation) {
  Variable out = leaf(rotated(x.value, rotation));
  on_backward([=] { add_scaled(x.gradient, rotated_back(out.gradient, rotation)); });
  return out;
}

Variable Tape::mix(const Variable& q, const Variable& k, const Variable& v, const Matrix& weights, int heads,
                   const Visibility& visibility, bool scaled) {
  const int group = q.value.columns() / k.value.columns();
  Variable out = leaf(Matrix::uninitialized(q.value.rows(), v.value.columns() * group));
  for (int i = 0; i < visibility.sentences(); ++i) {
    visibility.rows_of(out.value, i)
        .copy_from(mix_values(visibility.rows_of(weights, i), visibility.keys_of(v.value, i), heads, group));
  }
  on_backward([=] {
    for (int i = 0; i < visibility.sentences(); ++i) {
      const auto its = [&](Matrix Variable::* part) {
        return QueriesKeysValues{visibility.rows_of(q.*part, i), visibility.keys_of(k.*part, i),
                                 visibility.keys_of(v.*part, i)};
      };
      QueriesKeysValues gradients = its(&Variable::gradient);
      attend_backward(gradients, visibility.rows_of(out.gradient, i), its(&Variable::value),
                      visibility.rows_of(weights, i), heads, scaled);
    }
  });
  return out;
}

Variable Tape::repeat_heads(const Variable& x, int head_width, int times) {
  if (times == 1) return x;
  Variable out = leaf(Matrix::uninitialized(x.value.rows(), x.value.columns() * times));
  const int heads = out.value.columns() / head_width;
  const auto head_of = [head_width](Matrix m, int head) { return m.slice_columns(head * head_width, head_width); };
  for (int head = 0; head < heads; ++head) head_of(out.value, head).copy_from(head_of(x.value, head / times));
  on_backward([=] {
    for (int head = 0; head < heads; ++head) {
      Matrix shared = head_of(x.gradient, head / times);
      shared.copy_from(sum(shared.clone(), head_of(out.gradient, head).clone()));
    }
  });
  return out;
}

Variable Tape::overwrite(const Variable& x, Matrix value, const Matrix& untouched) {
  Variable out = leaf(std::move(value));
  on_backward([=] {
    each_index(out.value, [&](int i) { x.gradient.data()[i] += out.gradient.data()[i] * untouched.data()[i]; });
  });
  return out;
}

Variable Tape::interleave(const std::vector<Variable>& parts) {
  const int rows = parts.front().value.rows();
  const int width = parts.front().value.columns();
  const int count = count_of(parts);
  // Side by side, the parts already lie in memory in the order wanted.
  const auto place = [=](Matrix& m, int part) {
    return m.reshaped(rows, count * width).slice_columns(part * width, width);
  };
  Variable out = leaf(Matrix::uninitialized(rows * count, width));
  for (int part = 0; part < count; ++part) place(out.value, part).copy_from(parts[part].value);
  on_backward([=] {
    for (int part = 0; part < count; ++part) add_scaled(parts[part].gradient, place(out.gradient, part).clone());
  });
  return out;
}

}  // namespace dikkat
