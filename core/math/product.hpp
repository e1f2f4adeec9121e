#pragma once

#include "math/matrix.hpp"

namespace dikkat {

enum class Transpose { kNeither, kFirst, kSecond };

// out += factor × a · b, with one operand optionally transposed. Every matrix product in Dikkat ends here.
void add_product(const Matrix& out, const Matrix& a, const Matrix& b, Transpose transpose = Transpose::kNeither,
                 float factor = 1);

// out = a · b
void multiply_into(const Matrix& out, const Matrix& a, const Matrix& b, Transpose transpose = Transpose::kNeither);

// (n × k) · (k × m) -> n × m
Matrix multiply(const Matrix& a, const Matrix& b, Transpose transpose = Transpose::kNeither);

}  // namespace dikkat
