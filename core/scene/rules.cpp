#include "scene/rules.hpp"

#include <algorithm>
#include <cmath>

namespace dikkat::rule {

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
    const std::span<const float> scores = trace[source].plane(at.plane).row(at.row);
    const float peak = std::ranges::max(scores);
    if (peak == -kInfinity) return number(0);
    // The plain formula reads best; the shift is written out only where exp would otherwise overflow.
    const bool shifted = std::abs(peak) > 30;
    const auto exponential = [&](int column) {
      Expr score = term(source, {at.plane, at.row, column});
      return apply(Op::kExp, shifted ? std::move(score) - number(peak) : std::move(score));
    };
    return exponential(at.column) / sum_over(count_of(scores), exponential);
  };
}

Rule sinusoid(int width) {
  return [width](const Trace&, Index at) {
    const Expr period = power(number(10000), number(at.column - at.column % 2) / number(width));
    return apply(at.column % 2 == 0 ? Op::kSin : Op::kCos, number(at.row) / period);
  };
}

}  // namespace dikkat::rule
