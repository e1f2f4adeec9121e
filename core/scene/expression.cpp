#include "scene/expression.hpp"

#include <cmath>

#include "math/statistics.hpp"
#include "scene/trace.hpp"

namespace dikkat {
namespace {

Expr combine(Op op, Expr a, Expr b) {
  Expr result = apply(op, std::move(a));
  result.operands.push_back(std::move(b));
  return result;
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

Expr operator+(Expr a, Expr b) { return combine(Op::kSum, std::move(a), std::move(b)); }
Expr operator-(Expr a, Expr b) { return combine(Op::kDifference, std::move(a), std::move(b)); }
Expr operator*(Expr a, Expr b) { return combine(Op::kProduct, std::move(a), std::move(b)); }
Expr operator/(Expr a, Expr b) { return combine(Op::kQuotient, std::move(a), std::move(b)); }

double evaluate(const Expr& expression, const Trace& trace) {
  const auto operand = [&](int i) { return evaluate(expression.operands[i], trace); };
  const Cell& cell = expression.cell;
  switch (expression.op) {
    case Op::kNumber: return expression.number;
    case Op::kTerm: return trace[cell.tensor].at(cell.at);
    case Op::kDeviation: return standard_deviation(trace[cell.tensor].plane(cell.at.plane).flat());
    case Op::kSum: {
      double total = 0;
      for (const Expr& part : expression.operands) total += evaluate(part, trace);
      return total;
    }
    case Op::kProduct: return operand(0) * operand(1);
    case Op::kDifference: return operand(0) - operand(1);
    case Op::kQuotient: return operand(0) / operand(1);
    case Op::kPower: return std::pow(operand(0), operand(1));
    case Op::kExp: return std::exp(operand(0));
    case Op::kLog: return std::log(operand(0));
    case Op::kSqrt: return std::sqrt(operand(0));
    case Op::kSin: return std::sin(operand(0));
    case Op::kCos: return std::cos(operand(0));
    case Op::kTanh: return std::tanh(operand(0));
    case Op::kSigmoid: return 1 / (1 + std::exp(-operand(0)));
    case Op::kRelu: break;
  }
  return std::max(operand(0), 0.0);
}

void each_source(const Expr& expression, const std::function<void(const Expr&)>& visit) {
  if (!expression.cell.tensor.empty()) visit(expression);
  for (const Expr& operand : expression.operands) each_source(operand, visit);
}

}  // namespace dikkat
