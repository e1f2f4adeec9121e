// normalised = (x − mean) / spread, over each column (BatchNorm) or each row (LayerNorm).
#pragma once

#include "math/matrix.hpp"

namespace dikkat {

inline constexpr float kNormEpsilon = 1e-5F;

struct NormOptions {
  bool per_row = false;
  // false: spread = √(population variance + ε), as PyTorch. true: spread = sample standard deviation + ε.
  bool simple = false;
  float epsilon = kNormEpsilon;
};

// Each is 1 × columns, or 1 × rows when `per_row`.
struct NormStatistics {
  Matrix mean;
  Matrix variance;  // divided by n, or by n − 1 when `simple`
  Matrix spread;
};

NormStatistics normalize(const Matrix& normalized, const Matrix& input, const NormOptions& options);

// `d_x` may be `d_normalized`.
void normalize_backward(const Matrix& d_x, const Matrix& d_normalized, const Matrix& normalized,
                        const NormStatistics& statistics, const NormOptions& options);

}  // namespace dikkat
