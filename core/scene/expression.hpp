// The arithmetic behind one cell, as a tree whose leaves are other cells. The inspector prints it; tests evaluate it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace dikkat {

class Trace;

// A place in a traced tensor. The plane is the head or the layer.
struct Index {
  int plane = 0;
  int row = 0;
  int column = 0;
  bool operator==(const Index&) const = default;
};

struct Cell {
  std::string tensor;
  Index at;
  bool operator==(const Cell&) const = default;
};

enum class Op {
  kNumber,
  kTerm,       // the value of `cell`
  kDeviation,  // the standard deviation of the whole plane that `cell` is in
  kSum,
  kSeries,  // a sum of `number` terms that differ only in their cells; its one operand is the first
  kProduct,
  kDifference,
  kQuotient,
  kPower,
  kExp,
  kLog,
  kSqrt,
  kSin,
  kCos,
  kTanh,
  kErf,
  kSigmoid,
  kRelu,
};

struct Expr {
  Op op = Op::kNumber;
  double number = 0;
  Cell cell;
  Index stride;  // in a series, how far the cell moves from one term to the next
  std::vector<Expr> operands;
};

Expr number(double value);
Expr term(std::string tensor, Index at);
inline Expr term(std::string tensor, int row, int column) { return term(std::move(tensor), {0, row, column}); }
Expr deviation_of(std::string tensor, int plane);
Expr apply(Op function, Expr operand);
Expr power(Expr base, Expr exponent);
Expr square(Expr base);
Expr sum_of(std::vector<Expr> terms);
// Σ make(i) for i in [0, count)
Expr sum_over(int count, const std::function<Expr(int)>& make);

// The same without building the terms, so that one of 50,000 costs no more than those that are shown.
// Their cells start at `first`, and move as `along_row` and `down_column` say.
Expr series(int count, Expr first);
Expr along_row(std::string tensor, Index first);
Expr down_column(std::string tensor, Index first);

// For a sum of either kind.
inline bool is_sum(const Expr& expression) { return expression.op == Op::kSum || expression.op == Op::kSeries; }
int count_terms(const Expr& sum);
Expr term_of(const Expr& sum, int index);
std::vector<double> evaluate_terms(const Expr& sum, const Trace& trace);

Expr operator+(Expr a, Expr b);
Expr operator-(Expr a, Expr b);
Expr operator*(Expr a, Expr b);
Expr operator/(Expr a, Expr b);

double evaluate(const Expr& expression, const Trace& trace);

// Calls `visit` on every leaf that reads the trace, with the last cell that it reads: its own, unless it is in a
// series.
void each_source(const Expr& expression, const std::function<void(const Expr& leaf, Index last)>& visit);

}  // namespace dikkat
