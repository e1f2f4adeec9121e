#pragma once

#include "scene/memo.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// Adds `<vectors>_lengths`, which `cosine_rule` divides by, unless the trace has it.
void add_lengths(Trace& trace, const std::string& vectors, Matrix lengths = {});

// The cosine of row `at.row` of `a` and row `at.column` of `b`.
Rule cosine_rule(const std::string& a, const std::string& b);

// rows of a × rows of b
Tensor& add_cosines(Trace& trace, Memo& memo, const std::string& name, const std::string& a, const std::string& b);

}  // namespace dikkat
