#include "scene/expression.hpp"

#include <cmath>
#include <numeric>

#include "math/statistics.hpp"
#include "scene/trace.hpp"

namespace dikkat {
namespace {

Expr combine(Op op, Expr a, Expr b) {
  Expr result = apply(op, std::move(a));
  result.operands.push_back(std::move(b));
  return result;
}

Index moved(const Expr& leaf, int steps) {
  const Index& at = leaf.cell.at;
  return {at.plane, at.row + steps * leaf.stride.row, at.column + steps * leaf.stride.column};
}

void move_cells(Expr& expression, int steps) {
  expression.cell.at = moved(expression, steps);
  expression.stride = {};
  for (Expr& operand : expression.operands) move_cells(operand, steps);
}

double calculate(Op op, double a, double b) {
  switch (op) {
    case Op::kSum: return a + b;
    case Op::kProduct: return a * b;
    case Op::kDifference: return a - b;
    case Op::kQuotient: return a / b;
    case Op::kPower: return std::pow(a, b);
    case Op::kExp: return std::exp(a);
    case Op::kLog: return std::log(a);
    case Op::kSqrt: return std::sqrt(a);
    case Op::kSin: return std::sin(a);
    case Op::kCos: return std::cos(a);
    case Op::kTanh: return std::tanh(a);
    case Op::kErf: return std::erf(a);
    case Op::kSigmoid: return 1 / (1 + std::exp(-a));
    default: return std::max(a, 0.0);
  }
}

// The expression's value at each of the first `count` steps of its cells.
std::vector<double> evaluate_along(const Expr& expression, const Trace& trace, int count) {
  std::vector<double> values(count, expression.number);
  if (expression.op == Op::kSeries) {
    const std::vector<double> terms = evaluate_terms(expression, trace);
    values.assign(count, std::accumulate(terms.begin(), terms.end(), 0.0));
  } else if (expression.op == Op::kDeviation) {
    values.assign(count, standard_deviation(trace[expression.cell.tensor].plane(expression.cell.at.plane).flat()));
  } else if (expression.op == Op::kTerm) {
    const Tensor& tensor = trace[expression.cell.tensor];
    for (int step = 0; step < count; ++step) values[step] = tensor.at(moved(expression, step));
  } else if (expression.op != Op::kNumber) {
    values = evaluate_along(expression.operands.front(), trace, count);
    for (double& value : values) value = expression.operands.size() == 1 ? calculate(expression.op, value, 0) : value;
    for (const Expr& operand : std::span(expression.operands).subspan(1)) {
      std::ranges::transform(values, evaluate_along(operand, trace, count), values.begin(),
                             [&](double a, double b) { return calculate(expression.op, a, b); });
    }
  }
  return values;
}

void visit_sources(const Expr& expression, int steps, const std::function<void(const Expr&, Index)>& visit) {
  if (!expression.cell.tensor.empty()) visit(expression, moved(expression, steps));
  for (const Expr& operand : expression.operands)
    visit_sources(operand, expression.op == Op::kSeries ? count_terms(expression) - 1 : steps, visit);
}

}  // namespace

Expr number(double value) { return {.number = value}; }

Expr term(std::string tensor, Index at) { return {.op = Op::kTerm, .cell = {std::move(tensor), at}}; }

Expr deviation_of(std::string tensor, int plane) {
  return {.op = Op::kDeviation, .cell = {std::move(tensor), {.plane = plane}}};
}

Expr apply(Op function, Expr operand) {
  Expr result{.op = function};
  result.operands.push_back(std::move(operand));
  return result;
}

Expr power(Expr base, Expr exponent) { return combine(Op::kPower, std::move(base), std::move(exponent)); }

Expr square(Expr base) { return power(std::move(base), number(2)); }

Expr sum_of(std::vector<Expr> terms) {
  if (terms.empty()) return number(0);
  if (terms.size() == 1) return std::move(terms.front());
  return {.op = Op::kSum, .operands = std::move(terms)};
}

Expr sum_over(int count, const std::function<Expr(int)>& make) {
  std::vector<Expr> terms;
  terms.reserve(count);
  for (int i = 0; i < count; ++i) terms.push_back(make(i));
  return sum_of(std::move(terms));
}

Expr series(int count, Expr first) {
  if (count == 0) return number(0);
  Expr sum = apply(Op::kSeries, std::move(first));
  sum.number = count;
  return count == 1 ? term_of(sum, 0) : sum;
}

Expr along_row(std::string tensor, Index first) {
  return {.op = Op::kTerm, .cell = {std::move(tensor), first}, .stride = {.column = 1}};
}

Expr down_column(std::string tensor, Index first) {
  return {.op = Op::kTerm, .cell = {std::move(tensor), first}, .stride = {.row = 1}};
}

int count_terms(const Expr& sum) {
  return sum.op == Op::kSeries ? static_cast<int>(sum.number) : count_of(sum.operands);
}

Expr term_of(const Expr& sum, int index) {
  if (sum.op == Op::kSum) return sum.operands[index];
  Expr one = sum.operands.front();
  move_cells(one, index);
  return one;
}

std::vector<double> evaluate_terms(const Expr& sum, const Trace& trace) {
  if (sum.op == Op::kSeries) return evaluate_along(sum.operands.front(), trace, count_terms(sum));
  std::vector<double> values;
  for (const Expr& one : sum.operands) values.push_back(evaluate(one, trace));
  return values;
}

Expr operator+(Expr a, Expr b) { return combine(Op::kSum, std::move(a), std::move(b)); }
Expr operator-(Expr a, Expr b) { return combine(Op::kDifference, std::move(a), std::move(b)); }
Expr operator*(Expr a, Expr b) { return combine(Op::kProduct, std::move(a), std::move(b)); }
Expr operator/(Expr a, Expr b) { return combine(Op::kQuotient, std::move(a), std::move(b)); }

double evaluate(const Expr& expression, const Trace& trace) { return evaluate_along(expression, trace, 1).front(); }

void each_source(const Expr& expression, const std::function<void(const Expr& leaf, Index last)>& visit) {
  visit_sources(expression, 0, visit);
}

}  // namespace dikkat
