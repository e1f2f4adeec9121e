// Work on whole tensors that is too small a part of a frame to need a kernel, and so is done in xtensor.
#pragma once

#include "math/matrix.hpp"

namespace dikkat {

Matrix transposed(const Matrix& m);

// n × width -> (heads × n) × (width / heads): each head's own columns, stacked.
Matrix split_heads(const Matrix& x, int heads);

// (planes × n) × m -> n × m
Matrix mean_of_planes(const Matrix& stack, int planes);

// n × width: sin and cos of position / 10000^(2i / width) in columns 2i and 2i + 1.
Matrix sinusoidal_positions(int n, int width);

// (x − mean) / √(variance + ε), with one row of stored statistics: BatchNorm in eval mode.
Matrix normalized_by(const Matrix& x, const Matrix& mean, const Matrix& variance, float epsilon);

// targets × classes
Matrix one_hot(std::span<const int> targets, int classes);

}  // namespace dikkat
