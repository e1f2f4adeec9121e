// The cells of a table as text, whatever form they were written in, and what a cell looks like.
#pragma once

#include "base/refusal.hpp"
#include "text/unicode.hpp"

namespace dikkat {

inline constexpr int kMostTableNumbers = 1'000'000;

struct CellRow {
  int line = 0;  // in the file, from 1
  Words cells;   // without empty ones at the end
};

using CellRows = std::vector<CellRow>;

// A Refusal whose {line} is `line`.
Refusal line_refusal(const std::string& subject, const std::string& reason, int line, Facts facts = {});
// Throws a Refusal once a table has more than the most cells.
void check_cell_count(const std::string& subject, std::size_t cells);
// Throws a Refusal that names the first line which is not UTF-8.
void check_encoding(const std::string& subject, std::string_view text);

// A number, or digits and marks that are meant as one: "1.234,5".
bool is_numeral(std::string_view cell);
// What programs write for a number that is missing: nothing, nan, #N/A and the like.
bool is_gap(std::string_view cell);
// Neither of these, nor a number with a slip in it.
bool is_name(std::string_view cell);
// 0, 1, 2, … or 1, 2, 3, …
bool counts_up(const Words& cells);

}  // namespace dikkat
