#include "files/printed.hpp"

#include <algorithm>
#include <utility>

namespace dikkat {
namespace {

// Each comment becomes spaces, so that lines keep their numbers. MATLAB's start with %, which elsewhere follows a
// digit.
std::string without_comments(std::string_view text) {
  std::string code(text);
  bool inside = false;
  char before = '\n';
  for (char& c : code) {
    const bool after_digit = before >= '0' && before <= '9';
    inside = c != '\n' && (inside || c == '#' || (c == '%' && !after_digit));
    before = c;
    if (inside) c = ' ';
  }
  return code;
}

// Whether brackets that nothing introduces hold numbers. In a table, "[1]" is a word.
bool is_bare_list(std::string_view code) {
  const bool one_number = code.find(']') < code.find_first_of(",; \t\n");
  if (one_number && code.size() - code.find(']') > 2) return false;
  bool inside = false;
  return std::ranges::none_of(code, [&](char c) {
    inside = c == '[' || (inside && c != ']');
    return !inside && c >= '0' && c <= '9';
  });
}

// Where the numbers start: at a bracket, or in `tensor(0.5)` at a parenthesis.
std::size_t printed_start(std::string_view code) {
  const std::size_t open = code.find('[');
  if (open == std::string_view::npos) {
    const std::string_view call = trimmed(code.substr(0, code.find('(')));
    return call == "np.array" || call == "array" || call == "tensor" ? code.find('(') : open;
  }
  const std::string_view before = trimmed(code.substr(0, open));
  const std::string_view from = code.substr(open);
  std::string_view inside = from.substr(std::min(from.find_first_not_of("[ \n\t"), from.size()));
  const bool numeric = !inside.empty() &&
                       std::u32string_view(U"0123456789+-−.").find(take_character(inside)) != std::u32string_view::npos;
  const bool called = before.ends_with("array(") || before.ends_with("tensor(");
  // torch.Size([2, 3]) is often printed after a tensor, and is no matrix.
  const bool placed = from.starts_with("[[") || before.ends_with('=') ||
                      (before.ends_with('(') && !before.ends_with("Size(")) || (before.empty() && is_bare_list(from));
  return called || (numeric && placed) ? open : std::string_view::npos;
}

// Lists that are printed one to a line are the rows of one matrix.
bool starts_list(std::string_view code) {
  return code.substr(std::min(code.find_first_not_of(", \t\n"), code.size())).starts_with('[');
}

}  // namespace

bool is_printed(std::string_view text) { return printed_start(without_comments(text)) != std::string_view::npos; }

CellRows printed_rows(std::string_view text, const std::string& subject) {
  const std::string whole = without_comments(text);
  const std::size_t start = printed_start(whole);
  std::string_view code = std::string_view(whole).substr(start);
  int line = 1 + static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
  if (code.starts_with('(')) return {{line, {std::string(code.substr(1, code.find_first_of(",)") - 1))}}};

  // In MATLAB's one pair of brackets a line is a row. NumPy wraps a long list, but writes no semicolon or name.
  const std::string_view body = code.substr(1, code.find(']') - 1);
  const bool flat = body.find('[') == std::string_view::npos;
  const bool assigned = trimmed(std::string_view(whole).substr(0, start)).ends_with('=');
  const bool line_is_row =
      flat && (body.find(';') != std::string_view::npos || (assigned && body.find(',') == std::string_view::npos));
  CellRows rows;
  CellRow row;
  std::string cell;
  std::size_t count = 0;
  int depth = 0;
  int deepest = 0;
  bool plane_ended = false;
  char last = '[';
  do {
    if (code.empty()) throw line_refusal(subject, "table-open", line);
    const char c = code.front();
    code.remove_prefix(1);
    const bool ends_cell = std::string_view("[],; \t\n").find(c) != std::string_view::npos;
    if (!ends_cell) cell += c;
    if (ends_cell && (!cell.empty() || (c == ',' && (last == ',' || last == '[')))) {
      if (cell == "...") throw line_refusal(subject, "table-shortened", line);
      if (plane_ended) throw line_refusal(subject, "table-deep", line);
      if (row.cells.empty()) row.line = line;
      check_cell_count(subject, ++count);
      row.cells.push_back(std::exchange(cell, {}));
    }
    if (!is_space(static_cast<unsigned char>(c))) last = c;
    if (c == '\n') ++line;
    if (c == '[') deepest = std::max(deepest, ++depth);
    const bool ends_row = c == ']' || c == ';' || (c == '\n' && line_is_row);
    if (ends_row && !row.cells.empty()) rows.push_back(std::exchange(row, {}));
    if (c == ']') plane_ended = depth-- < deepest || plane_ended;
  } while (depth > 0 || (flat && starts_list(code)));
  if (const std::size_t next = code.find('['); next != std::string_view::npos && is_printed(code))
    throw line_refusal(subject, "table-deep", line + static_cast<int>(std::ranges::count(code.substr(0, next), '\n')));
  return rows;
}

}  // namespace dikkat
