// Rules that several labs share. Arguments are the names of traced tensors.
#pragma once

#include "scene/trace.hpp"

namespace dikkat {

// Σ make(term, column) over the cells of a row that are not zero. A short row is written out whole.
Expr sum_of_nonzero(const Trace& trace, const std::string& tensor, int row, const std::function<Expr(Expr, int)>& make);

// A tensor so small that its rule can compute it.
Tensor& add_by_rule(Trace& trace, std::string name, int rows, int columns, Rule rule);

namespace rule {

Rule copy(std::string source);
Rule sum(std::string a, std::string b);
// a · b, plus the one row of `bias` if it is named
Rule product(std::string a, std::string b, std::string bias = {});
// Of each row of `source`.
Rule softmax(std::string source);
Rule log_softmax(std::string source);
Rule sinusoid(int width);

}  // namespace rule
}  // namespace dikkat
