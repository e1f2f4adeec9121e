#pragma once

#include "math/matrix.hpp"

namespace dikkat {

enum class Transpose { kNeither, kFirst, kSecond };

// out += factor × a · b, with one operand optionally transposed.
void add_product(const Matrix& out, const Matrix& a, const Matrix& b, Transpose transpose = Transpose::kNeither,
                 float factor = 1);

// out = factor × a · b
void multiply_into(const Matrix& out, const Matrix& a, const Matrix& b, Transpose transpose = Transpose::kNeither, float factor = 1);

// (n × k) · (k × m) -> n × m
Matrix multiply(const Matrix& a, const Matrix& b, Transpose transpose = Transpose::kNeither, float factor = 1);

}  // namespace dikkat
