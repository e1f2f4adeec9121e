#pragma once

#include "math/matrix.hpp"

namespace dikkat {

// 1 × rows: each row's Euclidean length.
Matrix row_lengths(const Matrix& m);

// Each row scaled to length 1. A zero row stays zero, so its cosine with anything is 0.
Matrix unit_rows(const Matrix& m);

struct Projection {
  Matrix mean;  // 1 × width
  Matrix axes;  // 2 × width: the two directions in which the rows spread most
};

// PCA. Each axis points towards the first row, so that the picture does not flip as the rows move.
Projection principal_axes(const Matrix& m);
// rows × 2
Matrix project(const Matrix& m, const Projection& projection);

}  // namespace dikkat
