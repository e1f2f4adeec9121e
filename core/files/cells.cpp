#include "files/cells.hpp"

#include <algorithm>

#include "math/matrix.hpp"
#include "text/numbers.hpp"

namespace dikkat {

Refusal line_refusal(const std::string& subject, const std::string& reason, int line, Facts facts) {
  facts.emplace_back("line", std::to_string(line));
  return {subject, reason, std::move(facts)};
}

void check_cell_count(const std::string& subject, std::size_t cells) {
  if (cells > kMostTableNumbers) throw Refusal(subject, "table-large", {{"most", std::to_string(kMostTableNumbers)}});
}

void check_encoding(const std::string& subject, std::string_view text) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos)
      throw line_refusal(subject, "line-encoding", number);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
}

bool is_numeral(std::string_view cell) {
  bool digits = false;
  for (std::string_view rest = cell; !rest.empty();) {
    const char32_t c = take_character(rest);
    digits = digits || (c >= '0' && c <= '9');
    if (std::u32string_view(U"0123456789.,+-−\u00A0\u202F").find(c) == std::u32string_view::npos)
      return parse_number(cell).has_value();
  }
  return digits;
}

bool is_gap(std::string_view cell) {
  constexpr std::string_view kGaps[]{"",     "-",   "?",    "nan", "na",     "n/a",     "null",
                                     "none", "inf", "-inf", "...", "np.nan", "-np.inf", "np.inf"};
  // A spreadsheet's errors in any language: #N/A, #DIV/0!, #YOK.
  const bool error = cell.size() > 2 && cell[0] == '#' && (cell[1] == '#' || (cell[1] >= 'A' && cell[1] <= 'Z'));
  return error || (cell.size() < 8 && std::ranges::count(kGaps, lower_case(cell, false)) > 0);
}

bool is_name(std::string_view cell) {
  std::string_view rest = cell;
  char32_t first = ' ';
  while (!rest.empty() && std::u32string_view(U" +-−.,($€₺¥").find(first) != std::u32string_view::npos)
    first = take_character(rest);
  return (first < '0' || first > '9') && !is_gap(cell) && !is_numeral(cell);
}

bool counts_up(const Words& cells) {
  const int first = !cells.empty() && cells[0] == "1" ? 1 : 0;
  for (int i = 0; i < count_of(cells); ++i) {
    if (cells[i] != std::to_string(first + i)) return false;
  }
  return !cells.empty();
}

}  // namespace dikkat
