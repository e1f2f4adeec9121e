#pragma once

#include <span>

#include "math/matrix.hpp"

namespace dikkat {

// With n − 1, summed in double: tensor.double().std().
double standard_deviation(std::span<const float> values);

// The largest finite |value|; 0 when there is none.
float largest_magnitude(const Matrix& m);

bool all_finite(const Matrix& m);

// How many values lie further than `reach` from `middle`.
int count_beyond(std::span<const float> values, float middle, float reach);

// The first of the largest values.
int argmax(std::span<const float> values);

// The positions of the `count` largest values, largest first. Ties keep their order, and NaN comes last.
std::vector<int> largest(std::span<const float> values, int count);

}  // namespace dikkat
