#include "math/product.hpp"

#include <Eigen/Core>

namespace dikkat {
namespace {

using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Mapped = Eigen::Map<RowMajor, Eigen::Unaligned, Eigen::OuterStride<>>;

Mapped mapped(const Matrix& m) { return {m.data(), m.rows(), m.columns(), Eigen::OuterStride<>(m.stride())}; }

}  // namespace

void add_product(const Matrix& out, const Matrix& a, const Matrix& b, Transpose transpose, float factor) {
  Mapped result = mapped(out);
  switch (transpose) {
    case Transpose::kNeither: result.noalias() += factor * mapped(a) * mapped(b); break;
    case Transpose::kFirst: result.noalias() += factor * mapped(a).transpose() * mapped(b); break;
    case Transpose::kSecond: result.noalias() += factor * mapped(a) * mapped(b).transpose(); break;
  }
}

void multiply_into(const Matrix& out, const Matrix& a, const Matrix& b, Transpose transpose) {
  out.fill(0);
  add_product(out, a, b, transpose);
}

Matrix multiply(const Matrix& a, const Matrix& b, Transpose transpose) {
  Matrix out(transpose == Transpose::kFirst ? a.columns() : a.rows(),
             transpose == Transpose::kSecond ? b.rows() : b.columns());
  add_product(out, a, b, transpose);
  return out;
}

}  // namespace dikkat
