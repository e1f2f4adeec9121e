#include "scene/rules.hpp"

#include <algorithm>
#include <cmath>

namespace dikkat {

Expr sum_of_nonzero(const Trace& trace, const std::string& tensor, int row,
                    const std::function<Expr(Expr, int)>& make) {
  const Matrix& values = trace[tensor].values;
  std::vector<Expr> terms;
  for (int column = 0; column < values.columns(); ++column) {
    if (values.columns() <= 8 || values(row, column) != 0) terms.push_back(make(term(tensor, row, column), column));
  }
  return sum_of(std::move(terms));
}

namespace rule {
namespace {

// The scores of one row. The plain formula reads best, so the shift is written out only where exp would overflow.
struct ScoreRow {
  ScoreRow(const Trace& trace, const std::string& source, Index at)
      : source(source),
        at(at),
        count(trace[source].columns()),
        peak(std::ranges::max(trace[source].plane(at.plane).row(at.row))) {}

  Expr score(int column) const {
    Expr plain = term(source, {at.plane, at.row, column});
    return std::abs(peak) > 30 ? std::move(plain) - number(peak) : plain;
  }
  Expr total() const {
    return sum_over(count, [&](int column) { return apply(Op::kExp, score(column)); });
  }

  const std::string& source;
  Index at;
  int count;
  float peak;
};

}  // namespace

Rule copy(std::string source) {
  return [source = std::move(source)](const Trace&, Index at) { return term(source, at); };
}

Rule sum(std::string a, std::string b) {
  return [a = std::move(a), b = std::move(b)](const Trace&, Index at) { return term(a, at) + term(b, at); };
}

Rule product(std::string a, std::string b, std::string bias) {
  return [a = std::move(a), b = std::move(b), bias = std::move(bias)](const Trace& trace, Index at) {
    Expr dot = sum_over(trace[a].columns(),
                        [&](int i) { return term(a, {at.plane, at.row, i}) * term(b, {at.plane, i, at.column}); });
    return bias.empty() ? dot : std::move(dot) + term(bias, 0, at.column);
  };
}

Rule softmax(std::string source) {
  return [source = std::move(source)](const Trace& trace, Index at) {
    const ScoreRow row(trace, source, at);
    return row.peak == -kInfinity ? number(0) : apply(Op::kExp, row.score(at.column)) / row.total();
  };
}

Rule log_softmax(std::string source) {
  return [source = std::move(source)](const Trace& trace, Index at) {
    const ScoreRow row(trace, source, at);
    return row.score(at.column) - apply(Op::kLog, row.total());
  };
}

Rule sinusoid(int width) {
  return [width](const Trace&, Index at) {
    const Expr period = power(number(10000), number(at.column - at.column % 2) / number(width));
    return apply(at.column % 2 == 0 ? Op::kSin : Op::kCos, number(at.row) / period);
  };
}

}  // namespace rule
}  // namespace dikkat
