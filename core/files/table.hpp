// A table of numbers, as people save, copy or print one.
#pragma once

#include "math/matrix.hpp"
#include "text/unicode.hpp"

namespace dikkat {

struct Table {
  Matrix numbers;
  Words labels;  // a first column of words, if there is one
};

inline constexpr int kMostTableNumbers = 1'000'000;

// docs/data.md lists the forms. Throws a Refusal of `subject` that names the line and the cause.
Table read_table(std::string_view text, const std::string& subject);

}  // namespace dikkat
