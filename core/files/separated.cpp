#include "files/separated.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "math/matrix.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

struct FilledLine {
  int number = 0;
  std::string_view text;
};

bool is_blank(std::string_view text) {
  while (!text.empty()) {
    if (!is_space(take_character(text))) return false;
  }
  return true;
}

// Where a line ends. A short quoted cell before the numbers may hold a line break.
std::size_t end_of_line(std::string_view text) {
  constexpr std::size_t kNone = std::string_view::npos;
  std::size_t end = text.find('\n');
  for (std::size_t open = text.substr(0, end).find('"'); open != kNone;) {
    const std::string_view near = text.substr(0, open + 200);
    std::size_t close = near.find('"', open + 1);
    while (close != kNone && near.substr(close).starts_with("\"\"")) close = near.find('"', close + 2);
    const bool is_cell = close != kNone && close > open + 1 &&
                         (open == 0 || text.substr(open - 1, 1).find_first_of(",;\t") == 0) &&
                         text.substr(close + 1, 1).find_first_of(",;\t\n") == 0;
    if (!is_cell) break;
    if (close > end) end = text.find('\n', close);
    open = text.substr(0, end).find('"', close + 1);
  }
  return end;
}

std::vector<FilledLine> filled_lines(std::string_view text, const std::string& subject) {
  std::vector<FilledLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, end_of_line(text));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::string_view content = trimmed(line);
    const bool rule =
        content.find_first_not_of("|:- ") == std::string_view::npos && content.find("--") != std::string_view::npos;
    if (content.find_first_not_of(",;\t ") != std::string_view::npos && !content.starts_with("```") && !rule)
      lines.push_back({number, line});
    number += static_cast<int>(std::ranges::count(line, '\n'));
    check_cell_count(subject, 10 * lines.size());
  }
  return lines;
}

Words split_cells(std::string_view line, char separator) {
  Words cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size() && count_of(cells) <= kMostTableNumbers; ++i) {
    const char c = separator == ' ' && line[i] == '\t' ? ' ' : line[i];
    const auto blank = [&] { return is_blank(cells.back()); };
    if (c == '"' && quoted && line.substr(i).starts_with("\"\"")) {
      cells.back() += line[++i];
    } else if (c == '"' && (quoted || (blank() && line.find('"', i + 1) != std::string_view::npos))) {
      quoted = !quoted;
    } else if (c != separator || quoted) {
      if (cells.back().size() < 400) cells.back() += c;
    } else if (separator != ' ' || !blank()) {
      cells.emplace_back();
    }
  }
  if (count_of(cells) > kMostTableNumbers) return cells;
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

// Whether the line falls into numbers and names there. "1,5;0,3" does at the semicolon, and not at the commas.
bool splits_cleanly(std::string_view line, char separator) {
  const Words cells = split_cells(line, separator);
  if (cells.size() < 2) return false;
  // "cat 1,5" is a word and a decimal comma.
  const Words first = split_at_spaces(cells[0]);
  if (separator == ',' && cells.size() == 2 && first.size() > 1 && is_numeral(first.back()) && !line.starts_with('"'))
    return false;
  const auto is_number = [&](const std::string& cell) {
    if (separator == ';') return is_numeral(join(split_at_spaces(cell), ""));  // "3 000"
    return separator == ' ' ? parse_number(cell).has_value() : is_numeral(cell);
  };
  const std::span<const std::string> rest = std::span(cells).subspan(1);
  return std::ranges::any_of(rest, is_number) && std::ranges::all_of(rest, [&](const std::string& cell) {
           return is_number(cell) || is_name(cell) || is_gap(cell);
         });
}

// The last lines vote, away from any title, so that no one damaged line decides.
char separator_of(std::span<const FilledLine> lines, std::optional<char> decimal) {
  lines = lines.last(std::min<std::size_t>(lines.size(), 8));
  const auto is_one_number = [](const FilledLine& line) { return parse_number(line.text).has_value(); };
  if (decimal == ',' && is_one_number(lines.back())) return ';';
  constexpr std::string_view kSeparators = "\t;|, ";  // the least likely to be part of a cell first
  std::array<int, kSeparators.size() + 1> votes{};
  for (const FilledLine& line : lines) {
    const auto splits = [&](char separator) { return splits_cleanly(line.text, separator); };
    ++votes[std::ranges::find_if(kSeparators, splits) - kSeparators.begin()];
  }
  const auto best = std::max_element(votes.begin(), votes.end() - 1) - votes.begin();
  if (votes[best] > 0) return kSeparators[best];
  for (const char separator : kSeparators) {
    if (lines.back().text.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

}  // namespace

SeparatedRows separated_rows(std::string_view text, const std::string& subject, std::optional<char> decimal) {
  const std::vector<FilledLine> lines = filled_lines(text, subject);
  if (lines.empty()) return {};
  SeparatedRows table{.separator = separator_of(lines, decimal)};
  std::size_t count = 0;
  for (const auto& [number, line] : lines) {
    const bool framed = table.separator == '|' && trimmed(line).starts_with('|');
    Words cells = split_cells(framed ? trimmed(line).substr(1) : line, table.separator);
    check_cell_count(subject, count += cells.size());
    if (!cells.empty()) table.rows.push_back({number, std::move(cells)});
  }
  return table;
}

}  // namespace dikkat
