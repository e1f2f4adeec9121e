#include "files/table.hpp"

#include <algorithm>

#include "files/decimals.hpp"
#include "files/latex.hpp"
#include "files/printed.hpp"
#include "files/separated.hpp"
#include "files/table_frame.hpp"

namespace dikkat {
namespace {

enum class ColumnUse { kNumbers, kWords, kOtherWords, kIndex };

Words column_of(const TableBody& body, int column) {
  Words cells;
  for (const CellRow& row : body.rows) {
    if (count_of(row.cells) == body.width) cells.push_back(row.cells[column]);
  }
  return cells;
}

// A token may be a number, but one word among numbers is a slip.
bool holds_words(const TableBody& body, int column) {
  const Words cells = column_of(body, column);
  if (column == 0) return body.width > 1 && 2 * std::ranges::count_if(cells, is_numeral) < count_of(cells);
  const bool enough = cells.size() > 1 || !body.header.empty();
  return enough && 2 * std::ranges::count_if(cells, is_name) > count_of(cells) &&
         (column + 1 < body.width || std::ranges::none_of(cells, is_numeral));
}

std::vector<ColumnUse> column_uses(const TableBody& body, std::optional<int> asked) {
  std::vector<ColumnUse> uses(body.width, ColumnUse::kNumbers);
  bool in_corner = !body.header.empty();
  for (int column = 0; column < body.width; ++column) {
    // Under an empty corner stand the rows' names, whatever they look like.
    in_corner = in_corner && (body.header[column].empty() || (column == 0 && body.header[0] == "#"));
    if (in_corner || holds_words(body, column))
      uses[column] = counts_up(column_of(body, column)) ? ColumnUse::kIndex : ColumnUse::kOtherWords;
  }
  if (body.width > 2 && uses[1] == ColumnUse::kOtherWords && counts_up(column_of(body, 0))) uses[0] = ColumnUse::kIndex;

  // Of "head 1, cat" and "head 1, dog", the words are those that change.
  int words = -1;
  for (int column = 0; column < body.width; ++column) {
    if (uses[column] != ColumnUse::kOtherWords) continue;
    words = column;
    if (const Words cells = column_of(body, column); cells.size() > 1 && cells[0] != cells[1]) break;
  }
  if (asked) words = *asked - 1;
  if (words >= 0) uses[words] = ColumnUse::kWords;
  return uses;
}

void check_widths(const CellRows& rows, int width, int other_columns, const std::string& subject) {
  const auto fits = [&](const CellRow& row) { return count_of(row.cells) == width; };
  const auto odd = std::ranges::find_if_not(rows, fits);
  if (odd == rows.end()) return;
  const auto whole = std::ranges::find_if(rows, fits);
  if (whole == rows.end()) throw Refusal(subject, "table-empty");
  throw line_refusal(subject, "table-ragged", odd->line,
                     {{"got", std::to_string(std::max(count_of(odd->cells) - other_columns, 0))},
                      {"want", std::to_string(width - other_columns)},
                      {"first", std::to_string(whole->line)}});
}

// Our own CSV puts an apostrophe before a word that a spreadsheet would run as a formula.
std::string unguarded(const std::string& word) {
  return word.starts_with('\'') && word.find_first_of("=+-@") == 1 ? word.substr(1) : word;
}

Table framed_table(CellRows rows, char separator, const std::string& subject, const ReadOptions& options,
                   Report& report) {
  if (rows.empty()) throw Refusal(subject, "table-empty");
  TableBody body = table_body(std::move(rows), options, report);
  if (const int asked = options.words_column.value_or(0); asked < 0 || asked > body.width)
    throw Refusal(subject, "table-column", {{"got", std::to_string(asked)}, {"most", std::to_string(body.width)}});
  const std::vector<ColumnUse> uses = column_uses(body, options.words_column);
  const int columns = static_cast<int>(std::ranges::count(uses, ColumnUse::kNumbers));
  check_widths(body.rows, body.width, body.width - columns, subject);
  if (columns == 0) throw Refusal(subject, "table-empty");

  for (int column = 0; column < body.width; ++column) {
    const Facts facts{{"column", std::to_string(column + 1)}, {"got", excerpt(body.rows[0].cells[column], 24)}};
    if (uses[column] == ColumnUse::kIndex) report.say("index", facts);
    if (uses[column] == ColumnUse::kOtherWords) report.say("column-left-out", facts);
    if (uses[column] == ColumnUse::kWords && column > 0) report.say("words-column", facts);
  }
  Table table;
  for (CellRow& row : body.rows) {
    Words numbers;
    for (int column = 0; column < body.width; ++column) {
      if (uses[column] == ColumnUse::kWords) table.labels.push_back(unguarded(row.cells[column]));
      if (uses[column] == ColumnUse::kNumbers) numbers.push_back(std::move(row.cells[column]));
    }
    row.cells = std::move(numbers);
  }
  table.numbers = read_numbers(body.rows, subject, options.decimal, separator, report);
  return table;
}

}  // namespace

Table read_table(std::string_view text, const std::string& subject, const ReadOptions& options, Report& report) {
  check_encoding(subject, text);
  if (is_latex(text)) return framed_table(latex_rows(text, subject), '&', subject, options, report);
  if (!is_printed(text)) {
    SeparatedRows table = separated_rows(text, subject, options.decimal);
    return framed_table(std::move(table.rows), table.separator, subject, options, report);
  }
  // Source code has neither a header nor words, and its decimal mark is the point.
  const CellRows rows = printed_rows(text, subject);
  if (rows.empty()) throw Refusal(subject, "table-empty");
  check_widths(rows, count_of(rows.front().cells), 0, subject);
  return {read_numbers(rows, subject, '.', ',', report)};
}

}  // namespace dikkat
