#include "nn/norm_rules.hpp"

namespace dikkat::rule {
namespace {

// Σ make(x) / (n − lost) over the group of the statistic at `at`.
Expr group_average(const Trace& trace, const NormNames& names, const NormOptions& norm, Index at, int lost,
                   const std::function<Expr(Expr)>& make) {
  const int n = norm.per_row ? trace[names.x].columns() : trace[names.x].rows();
  Expr x = norm.per_row ? along_row(names.x, {at.plane, at.column, 0}) : down_column(names.x, {at.plane, 0, at.column});
  return series(n, make(std::move(x))) / number(n - lost);
}

}  // namespace

Rule mean(const NormNames& names, const NormOptions& norm) {
  return
      [=](const Trace& trace, Index at) { return group_average(trace, names, norm, at, 0, [](Expr x) { return x; }); };
}

Rule variance(const NormNames& names, const NormOptions& norm) {
  return [=](const Trace& trace, Index at) {
    return group_average(trace, names, norm, at, norm.simple ? 1 : 0,
                         [&](Expr x) { return square(std::move(x) - term(names.mean, at)); });
  };
}

Rule spread(const NormNames& names, const NormOptions& norm) {
  return [norm, variance_of = variance(names, norm)](const Trace& trace, Index at) {
    return norm.simple ? apply(Op::kSqrt, variance_of(trace, at)) + number(norm.epsilon)
                       : apply(Op::kSqrt, variance_of(trace, at) + number(norm.epsilon));
  };
}

Rule normalized(const NormNames& names, const NormOptions& norm) {
  return [=](const Trace&, Index at) {
    const Index group = norm_group(at, norm);
    return (term(names.x, at) - term(names.mean, group)) / term(names.spread, group);
  };
}

}  // namespace dikkat::rule
