#include "labs/shared/cosines.hpp"

#include "math/product.hpp"
#include "math/similarity.hpp"
#include "scene/rules.hpp"

namespace dikkat {

void add_lengths(Trace& trace, const std::string& vectors, Matrix lengths) {
  if (trace.find(vectors + "_lengths") != nullptr) return;
  const Tensor& source = trace[vectors];
  trace.add(vectors + "_lengths", lengths.empty() ? row_lengths(source.values) : std::move(lengths))
      .as_list(source.row_axis)
      .about("lengths")
      .unpublished()
      .made_by([vectors](const Trace& traced, Index at) {
        return apply(Op::kSqrt,
                     sum_of_nonzero(traced, vectors, at.column, [](Expr x, int) { return square(std::move(x)); }));
      });
}

Rule cosine_rule(const std::string& a, const std::string& b) {
  return [=](const Trace& trace, Index at) {
    Expr lengths = term(a + "_lengths", 0, at.row) * term(b + "_lengths", 0, at.column);
    if (evaluate(lengths, trace) == 0) return lengths;
    return sum_of_nonzero(trace, a, at.row, [&](Expr x, int i) { return std::move(x) * term(b, at.column, i); }) /
           std::move(lengths);
  };
}

Tensor& add_cosines(Trace& trace, Memo& memo, const std::string& name, const std::string& a, const std::string& b) {
  add_lengths(trace, a);
  add_lengths(trace, b);
  const Tensor& left = trace[a];
  const Tensor& right = trace[b];
  const auto compare = [](const Matrix& some, const Matrix& others) {
    return multiply(unit_rows(some), unit_rows(others), Transpose::kSecond);
  };
  const Matrix& cosines = memo.derive(name, compare, left.values, right.values);
  return trace.add(name, cosines).over(left.row_axis, right.row_axis).made_by(cosine_rule(a, b));
}

}  // namespace dikkat
