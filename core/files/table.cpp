#include "files/table.hpp"

#include <algorithm>
#include <cmath>

#include "lessons/refusal.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

struct Line {
  int number = 0;
  Words cells;
};

// Each with its number in the file.
using FilledLines = std::vector<std::pair<int, std::string_view>>;

bool is_blank(std::string_view text) {
  while (!text.empty()) {
    if (!is_space(take_character(text))) return false;
  }
  return true;
}

bool is_number(const std::string& cell) { return parse_number(cell).has_value(); }

// "1.234,5" is not a number that we read, but nor is it a word.
bool is_word(const std::string& cell) {
  const bool digits = cell.find_first_not_of("0123456789.,-") == std::string::npos &&
                      cell.find_first_of("0123456789") != std::string::npos;
  return !digits && !is_number(cell);
}

// The length of a short quoted cell at the start of `text`, which may hold a line break; else 0.
std::size_t quoted_start(std::string_view text) {
  text = text.substr(0, 200);
  std::size_t close = text.starts_with('"') ? text.find('"', 1) : std::string_view::npos;
  while (close != std::string_view::npos && text.substr(close).starts_with("\"\"")) close = text.find('"', close + 2);
  const bool ends_cell =
      close != std::string_view::npos && close > 1 && text.substr(close + 1).find_first_of(",;\t") == 0;
  return ends_cell ? close : 0;
}

class TableReader {
 public:
  explicit TableReader(std::string subject) : subject_(std::move(subject)) {}

  Table read(std::string_view text) {
    const FilledLines lines = filled_lines(text);
    if (lines.empty()) refuse("table-empty", 1);
    if (const std::size_t open = text.find('[');
        open != std::string_view::npos && is_printed(text.substr(0, open), text.substr(open))) {
      return to_table(printed_rows(text, open), false);
    }
    const char separator = separator_of(lines);
    std::vector<Line> rows;
    for (const auto& [number, line] : lines) {
      if (Words cells = split_cells(line, separator, number); !cells.empty())
        rows.push_back({number, std::move(cells)});
    }
    if (rows.empty()) refuse("table-empty", 1);
    return below_header(std::move(rows));
  }

 private:
  [[noreturn]] void refuse(const std::string& reason, int line, Facts facts = {}) const {
    facts.emplace_back("line", std::to_string(line));
    throw Refusal(subject_, reason, std::move(facts));
  }

  void count_cell() {
    if (++cells_seen_ > kMostTableNumbers) refuse("table-large", 0, {{"most", std::to_string(kMostTableNumbers)}});
  }

  FilledLines filled_lines(std::string_view text) const {
    FilledLines lines;
    for (int number = 1; !text.empty(); ++number) {
      const std::string_view line = text.substr(0, text.find_first_of("\r\n", quoted_start(text)));
      text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1)));
      if (!is_utf8(line) || line.find('\0') != std::string_view::npos) refuse("line-encoding", number);
      const std::string_view content = trimmed(line);
      if (content.find_first_not_of(",;\t\" ") != std::string_view::npos && !content.starts_with("# ") &&
          !content.starts_with("```"))
        lines.emplace_back(number, line);
      number += static_cast<int>(std::ranges::count(line, '\n'));
      if (count_of(lines) > kMostTableNumbers / 10)
        refuse("table-large", number, {{"most", std::to_string(kMostTableNumbers)}});
    }
    return lines;
  }

  // `[[1, 2]]`, `x = np.array([…])` and `Parameter containing: tensor([…])`, but not the token `[CLS]` or `Table [1]`.
  static bool is_printed(std::string_view before, std::string_view from) {
    before = trimmed(before);
    std::string_view inside = trimmed(from.substr(std::min(from.find_first_not_of("[ \r\n\t"), from.size())));
    const bool numeric = !inside.empty() && std::u32string_view(U"0123456789+-−.").find(take_character(inside)) !=
                                                std::u32string_view::npos;
    return numeric && (before.empty() || before.ends_with('(') || before.ends_with('=') || from.starts_with("[["));
  }

  std::vector<Line> printed_rows(std::string_view text, std::size_t open) {
    int line = 1 + static_cast<int>(std::ranges::count(text.substr(0, open), '\n'));
    std::vector<Line> rows;
    Line row;
    std::string cell;
    int depth = 0;
    int deepest = 0;
    bool plane_ended = false;
    for (const char c : text.substr(open)) {
      const bool ends_cell = std::string_view("[], \t\r\n").find(c) != std::string_view::npos;
      if (!ends_cell) cell += c;
      if (ends_cell && !cell.empty()) {
        if (cell == "...") refuse("table-shortened", line);
        if (plane_ended) refuse("table-deep", line);
        if (row.cells.empty()) row.number = line;
        count_cell();
        row.cells.push_back(std::exchange(cell, {}));
      }
      if (c == '\n') ++line;
      if (c == '[') deepest = std::max(deepest, ++depth);
      if (c != ']') continue;
      if (!row.cells.empty()) rows.push_back(std::exchange(row, {}));
      plane_ended = plane_ended || depth < deepest;
      if (--depth == 0) break;
    }
    if (depth > 0) refuse("table-open", line);
    if (rows.empty()) refuse("table-empty", line);
    return rows;
  }

  // Judged from the end, away from any title. A comma between digits is a decimal one wherever
  // something else separates the cells.
  char separator_of(const FilledLines& lines) {
    // A last line of one cell names no separator, and may be a table cut short.
    const std::string_view line = std::find_if(lines.rbegin(), lines.rend() - 1, [](const auto& one) {
                                    return trimmed(one.second).find_first_of("\t;, ") != std::string_view::npos;
                                  })->second;
    const auto splits_into_numbers = [&](char separator) {
      const Words cells = split_cells(line, separator, 0);
      return cells.size() > 1 && std::all_of(cells.begin() + 1, cells.end(), is_number) &&
             (separator != ',' || split_at_spaces(cells[0]).empty() || !is_number(split_at_spaces(cells[0]).back()) ||
              is_number(cells[0]));
    };
    for (const char separator : {'\t', ';', ',', ' '}) {
      if (splits_into_numbers(separator)) return separator;
    }
    const std::size_t other = line.find_first_of("\t;");
    if (other != std::string_view::npos) return line[other];
    return line.find(',') != std::string_view::npos ? ',' : ' ';
  }

  // Without the empty cells that a spreadsheet leaves at the end. Number 0 is a trial, and counts nothing.
  Words split_cells(std::string_view line, char separator, int number) {
    Words cells(1);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      const auto blank = [&] { return is_blank(cells.back()); };
      if (c == '"' && quoted && line.substr(i).starts_with("\"\"")) {
        cells.back() += line[++i];
      } else if (c == '"' && (quoted || (blank() && line.find('"', i + 1) != std::string_view::npos))) {
        quoted = !quoted;
      } else if (c != separator || quoted) {
        if (cells.back().size() < 400) cells.back() += c;
      } else if (separator != ' ' || !blank()) {
        if (number > 0) count_cell();
        if (count_of(cells) > kMostTableNumbers) break;
        cells.emplace_back();
      }
    }
    for (std::string& cell : cells) cell = std::string(trimmed(cell));
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
  }

  // 0, 1, 2, … or 1, 2, 3, …
  static bool counts_up(std::span<const std::string> cells) {
    const int first = !cells.empty() && cells[0] == "1" ? 1 : 0;
    for (int i = 0; i < count_of(cells); ++i) {
      if (cells[i] != std::to_string(first + i)) return false;
    }
    return !cells.empty();
  }

  Table below_header(std::vector<Line> rows) const {
    while (std::ranges::all_of(rows, [](const Line& row) { return row.cells.size() > 1 && row.cells[0].empty(); })) {
      for (Line& row : rows) row.cells.erase(row.cells.begin());
    }
    const Words& last = rows.back().cells;
    bool labelled = last.size() > 1 && !is_number(last[0]);
    bool indexed = false;
    auto first = rows.begin();
    for (; first + 1 != rows.end(); ++first) {
      const Words& cells = first->cells;
      const std::span<const std::string> rest = std::span(cells).subspan(1);
      const auto numbers = static_cast<std::size_t>(std::ranges::count_if(cells, is_number));
      const bool same_width = cells.size() == last.size();
      if (same_width && cells[0].empty() && (numbers == 0 || counts_up(rest))) {
        // pandas: an empty corner, the columns' names, and each row's index in front of it.
        indexed = !labelled;
      } else if (labelled && cells.size() + 1 == last.size() && counts_up(cells)) {
        continue;
      } else if (numbers == cells.size() || (same_width && 2 * numbers >= cells.size())) {
        break;  // data, perhaps with a slip of the keyboard that must not pass for a header
      }
    }
    rows.erase(rows.begin(), first);
    const auto has_word = [](const Line& row) { return row.cells.size() > 1 && is_word(row.cells[0]); };
    // A token may be a number, but one word among numbers is a slip.
    labelled = indexed || 2 * std::ranges::count_if(rows, has_word) > count_of(rows);
    Table table = to_table(rows, labelled);
    if (indexed && counts_up(table.labels)) table.labels.clear();
    return table;
  }

  Table to_table(const std::vector<Line>& rows, bool labelled) const {
    const int skipped = labelled ? 1 : 0;
    const int width = count_of(rows.front().cells);
    for (const Line& row : rows) {
      if (count_of(row.cells) == width && width > skipped) continue;
      refuse("table-ragged", row.number,
             {{"got", std::to_string(count_of(row.cells) - skipped)},
              {"want", std::to_string(width - skipped)},
              {"first", std::to_string(rows.front().number)}});
    }
    Table table{Matrix(count_of(rows), width - skipped)};
    std::string mark;
    float* next = table.numbers.data();
    for (const Line& row : rows) {
      // Our own CSV puts an apostrophe before a word that a spreadsheet would run as a formula.
      const std::string& word = row.cells[0];
      if (labelled)
        table.labels.push_back(word.size() > 1 && word[0] == '\'' && word.find_first_of("=+-@") == 1 ? word.substr(1)
                                                                                                     : word);
      for (const std::string& cell : std::span(row.cells).subspan(skipped)) {
        const std::size_t at = cell.find_first_of(".,");
        if (at != std::string::npos && mark.empty()) mark = cell.substr(at, 1);
        if (at != std::string::npos && cell.find(mark == "." ? ',' : '.') != std::string::npos)
          refuse("table-marks", row.number, {{"got", excerpt(cell)}});
        const std::optional<double> number = parse_number(cell);
        if (!number || std::abs(*number) > 3e38) refuse("table-cell", row.number, {{"got", excerpt(cell)}});
        *next++ = static_cast<float>(*number);
      }
    }
    return table;
  }

  std::string subject_;
  int cells_seen_ = 0;
};

}  // namespace

Table read_table(std::string_view text, const std::string& subject) { return TableReader(subject).read(text); }

}  // namespace dikkat
