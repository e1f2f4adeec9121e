#include "math/norms.hpp"

#include <cmath>

namespace dikkat {
namespace {

// A matrix by its address alone. Loops that copy this need not read a Matrix's fields again after each store.
struct Cells {
  explicit Cells(const Matrix& m) : data(m.data()), stride(m.stride()) {}
  float& operator()(int row, int column) const { return data[row * stride + column]; }
  float* data;
  int stride;
};

// Sets each cell to value(row, column, group), where the group is the row or column that is normalised together.
// `value` reads no other cell of `out`.
template <class Value>
void set_cells(const Matrix& out, bool per_row, Value value) {
  const Cells cells(out);
  for (int i = 0, rows = out.rows(), columns = out.columns(); i < rows; ++i) {
    if (per_row) {
#pragma clang loop vectorize(assume_safety)
      for (int j = 0; j < columns; ++j) cells(i, j) = value(i, j, i);
    } else {
#pragma clang loop vectorize(assume_safety)
      for (int j = 0; j < columns; ++j) cells(i, j) = value(i, j, j);
    }
  }
}

// 1 × groups: Σ term(row, column, group) / divisor.
template <class Term>
Matrix group_means(const Matrix& m, bool per_row, int divisor, Term term) {
  Matrix means(1, per_row ? m.rows() : m.columns());
  float* totals = means.data();
  for (int i = 0, rows = m.rows(), columns = m.columns(); i < rows; ++i) {
    if (per_row) {
      float total = 0;
#pragma clang loop vectorize(enable)
      for (int j = 0; j < columns; ++j) total += term(i, j, i);
      totals[i] = total;
    } else {
#pragma clang loop vectorize(assume_safety)
      for (int j = 0; j < columns; ++j) totals[j] += term(i, j, j);
    }
  }
  for (float& total : means.flat()) total /= static_cast<float>(divisor);
  return means;
}

int group_size(const Matrix& m, const NormOptions& options) { return options.per_row ? m.columns() : m.rows(); }

}  // namespace

NormStatistics normalize(const Matrix& normalized, const Matrix& input, const NormOptions& options) {
  const int n = group_size(input, options);
  const Cells x(input);
  // Summing distances from each group's first member keeps the sums small, and the mean of equal numbers exact.
  const Matrix firsts = (options.per_row ? input.slice_columns(0, 1) : input.slice_rows(0, 1)).clone();
  NormStatistics statistics;
  statistics.mean = group_means(input, options.per_row, n,
                                [x, first = firsts.data()](int i, int j, int group) { return x(i, j) - first[group]; });
  float* mean = statistics.mean.data();
  for (int group = 0; group < firsts.size(); ++group) mean[group] += firsts.data()[group];

  statistics.variance = group_means(input, options.per_row, options.simple ? n - 1 : n, [=](int i, int j, int group) {
    const float deviation = x(i, j) - mean[group];
    return deviation * deviation;
  });
  statistics.spread = statistics.variance.clone();
  for (float& spread : statistics.spread.flat()) {
    spread = options.simple ? std::sqrt(spread) + options.epsilon : std::sqrt(spread + options.epsilon);
  }

  const float* spread = statistics.spread.data();
  set_cells(normalized, options.per_row,
            [=](int i, int j, int group) { return (x(i, j) - mean[group]) / spread[group]; });
  return statistics;
}

// With g = d_normalized and y = normalized: d_x = (g − mean(g) − y × mean(g × y)) / spread.
// The simple formula divides Σ g × y by n − 1, and multiplies it by spread / standard deviation.
void normalize_backward(const Matrix& d_x, const Matrix& d_normalized, const Matrix& normalized,
                        const NormStatistics& statistics, const NormOptions& options) {
  const int n = group_size(d_x, options);
  const Cells g(d_normalized);
  const Cells y(normalized);
  const Matrix shifts = group_means(d_x, options.per_row, n, [=](int i, int j, int) { return g(i, j); });
  const Matrix slopes = group_means(d_x, options.per_row, options.simple ? n - 1 : n,
                                    [=](int i, int j, int) { return g(i, j) * y(i, j); });
  const float* spread = statistics.spread.data();
  const float* shift = shifts.data();
  float* slope = slopes.data();
  for (int group = 0; options.simple && group < slopes.columns(); ++group) {
    const float deviation = std::sqrt(statistics.variance(0, group));
    slope[group] *= deviation > 0 ? 1 + options.epsilon / deviation : 0;
  }
  set_cells(d_x, options.per_row,
            [=](int i, int j, int group) { return (g(i, j) - shift[group] - y(i, j) * slope[group]) / spread[group]; });
}

}  // namespace dikkat
