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
  kSigmoid,
  kRelu,
};

struct Expr {
  Op op = Op::kNumber;
  double number = 0;
  Cell cell;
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

Expr operator+(Expr a, Expr b);
Expr operator-(Expr a, Expr b);
Expr operator*(Expr a, Expr b);
Expr operator/(Expr a, Expr b);

double evaluate(const Expr& expression, const Trace& trace);

// Calls `visit` on every leaf that reads the trace.
void each_source(const Expr& expression, const std::function<void(const Expr&)>& visit);

}  // namespace dikkat
