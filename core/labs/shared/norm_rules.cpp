#include "labs/shared/norm_rules.hpp"

namespace dikkat::rule {
namespace {

// Σ make(x) / (n − lost) over the group of the statistic at `at`.
Expr group_average(const Trace& trace, const NormNames& names, const NormOptions& norm, Index at, int lost,
                   const std::function<Expr(Expr)>& make) {
  const int n = norm.per_row ? trace[names.x].columns() : trace[names.x].rows();
  const Index member{at.plane, at.column, at.column};
  return sum_over(n, [&](int i) { return make(term(names.x, norm_peer(member, i, norm))); }) / number(n - lost);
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
