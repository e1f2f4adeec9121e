#include "math/norms.hpp"

#include <cmath>

namespace dikkat {
namespace {

// Calls visit(row, column, group) for every cell, where the group is the row or column that is normalised together.
template <class Visit>
void each_cell(const Matrix& m, bool per_row, Visit visit) {
  const int rows = m.rows();
  const int columns = m.columns();
  for (int i = 0; i < rows; ++i) {
    if (per_row) {
      for (int j = 0; j < columns; ++j) visit(i, j, i);
    } else {
      for (int j = 0; j < columns; ++j) visit(i, j, j);
    }
  }
}

// Σ term(row, column, group) / divisor for each group. Sums are double, as PyTorch's are, so squares do not overflow.
template <class Term>
std::vector<double> group_means(const Matrix& m, bool per_row, int divisor, Term term) {
  const int rows = m.rows();
  const int columns = m.columns();
  std::vector<double> totals(per_row ? rows : columns);
  for (int i = 0; i < rows; ++i) {
    if (per_row) {
      double total = 0;
#pragma clang loop vectorize(enable) interleave_count(4)
      for (int j = 0; j < columns; ++j) total += term(i, j, i);
      totals[i] = total;
    } else {
      for (int j = 0; j < columns; ++j) totals[j] += term(i, j, j);
    }
  }
  for (double& total : totals) total /= divisor;
  return totals;
}

Matrix narrowed(const std::vector<double>& values) {
  Matrix row = Matrix::uninitialized(1, count_of(values));
  for (int j = 0; j < row.columns(); ++j) row(0, j) = static_cast<float>(values[j]);
  return row;
}

int group_size(const Matrix& m, const NormOptions& options) { return options.per_row ? m.columns() : m.rows(); }

}  // namespace

NormStatistics normalize(const Matrix& normalized, const Matrix& x, const NormOptions& options) {
  const int n = group_size(x, options);
  const auto means = group_means(x, options.per_row, n, [&](int i, int j, int) { return double{x(i, j)}; });
  auto spreads = group_means(x, options.per_row, options.simple ? n - 1 : n, [&](int i, int j, int group) {
    const double deviation = x(i, j) - means[group];
    return deviation * deviation;
  });
  NormStatistics statistics{.mean = narrowed(means), .variance = narrowed(spreads)};
  for (double& spread : spreads) {
    spread = options.simple ? std::sqrt(spread) + options.epsilon : std::sqrt(spread + options.epsilon);
  }
  statistics.spread = narrowed(spreads);
  const float* mean = statistics.mean.data();
  const float* spread = statistics.spread.data();
  each_cell(x, options.per_row,
            [&](int i, int j, int group) { normalized(i, j) = (x(i, j) - mean[group]) / spread[group]; });
  return statistics;
}

// With g = d_normalized and y = normalized: d_x = (g − mean(g) − y × mean(g × y)) / spread.
// The simple formula divides Σ g × y by n − 1, and multiplies it by spread / standard deviation.
void normalize_backward(const Matrix& d_x, const Matrix& d_normalized, const Matrix& normalized,
                        const NormStatistics& statistics, const NormOptions& options) {
  const int n = group_size(d_x, options);
  const Matrix& g = d_normalized;
  const Matrix shifts =
      narrowed(group_means(g, options.per_row, n, [&](int i, int j, int) { return double{g(i, j)}; }));
  const Matrix slopes = narrowed(group_means(g, options.per_row, options.simple ? n - 1 : n,
                                             [&](int i, int j, int) { return double{g(i, j)} * normalized(i, j); }));
  const float* spread = statistics.spread.data();
  const float* shift = shifts.data();
  float* slope = slopes.data();
  for (int group = 0; options.simple && group < slopes.columns(); ++group) {
    const float deviation = std::sqrt(statistics.variance(0, group));
    slope[group] *= deviation > 0 ? 1 + options.epsilon / deviation : 0;
  }
  each_cell(g, options.per_row, [&](int i, int j, int group) {
    d_x(i, j) = (g(i, j) - shift[group] - normalized(i, j) * slope[group]) / spread[group];
  });
}

}  // namespace dikkat
