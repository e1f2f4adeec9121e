#include "files/word_labels.hpp"

#include <algorithm>

#include "files/cells.hpp"
#include "files/word_vectors.hpp"

namespace dikkat {
namespace {

// Spreadsheets and pandas put some cells in quotes, and double the quotes inside.
std::string label_in(const CellRow& row, int column) {
  const std::string_view cell = column < count_of(row.cells) ? trimmed(row.cells[column]) : "";
  if (cell.size() < 3 || !cell.starts_with('"') || !cell.ends_with('"')) return std::string(cell);
  std::string label;
  for (std::size_t i = 1; i + 1 < cell.size(); i += cell.substr(i).starts_with("\"\"") ? 2 : 1) label += cell[i];
  return label;
}

}  // namespace

SharedFile read_word_labels(std::string name, std::string_view text, const ReadOptions& options, Report& report) {
  check_encoding(name, text);
  CellRows rows;
  std::size_t cells = 0;
  for (int number = 1; !text.empty() && count_of(rows) <= kMostFileWords; ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    check_cell_count(name, cells += std::ranges::count(line, '\t'));
    if (!trimmed(line).empty()) rows.push_back({number, split(line, '\t')});
  }
  if (rows.empty()) throw Refusal(name, "no-lines");
  const int width = count_of(rows[0].cells);
  if (options.header.value_or(width > 1)) {
    report.say("header", {{"line", std::to_string(rows[0].line)}, {"got", excerpt(join(rows[0].cells, " "), 24)}});
    rows.erase(rows.begin());
  }
  rows.resize(std::min(count_of(rows), kMostFileWords));

  const auto is_numeric = [&](int column) {
    return std::ranges::all_of(
        rows, [&](const CellRow& row) { return is_gap(label_in(row, column)) || is_numeral(label_in(row, column)); });
  };
  int column = 0;
  while (column < width && is_numeric(column)) ++column;
  column = options.words_column.value_or(column % width + 1) - 1;
  if (column < 0 || column >= width)
    throw Refusal(name, "table-column", {{"got", std::to_string(column + 1)}, {"most", std::to_string(width)}});

  DataFile file{.name = std::move(name)};
  Words& words = file.words["words"];
  for (const CellRow& row : rows) words.push_back(composed(label_in(row, column)));
  if (width > 1 && !words.empty())
    report.say("words-column", {{"column", std::to_string(column + 1)}, {"got", excerpt(words[0], 24)}});
  report.say_first("labels", {{"rows", std::to_string(words.size())}});
  return std::make_shared<const DataFile>(std::move(file));
}

}  // namespace dikkat
