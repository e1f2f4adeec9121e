#include "files/table_frame.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "math/matrix.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

using RowSpan = std::span<const CellRow>;

int numerals_in(const Words& cells) { return static_cast<int>(std::ranges::count_if(cells, is_numeral)); }

Words after_first(const Words& cells) { return {cells.begin() + 1, cells.end()}; }

bool is_fraction(const std::string& cell) { return cell.find_first_of(".,") != std::string::npos && is_numeral(cell); }

bool has_fractions(RowSpan rows) {
  return std::ranges::any_of(rows, [](const CellRow& row) { return std::ranges::any_of(row.cells, is_fraction); });
}

// Years that go up or down, as over the columns of a table of statistics.
bool are_years(const Words& cells) {
  const std::vector<int> years = parse_indices(cells);
  const auto is_year = [](int year) { return year >= 1800 && year <= 2100; };
  return !years.empty() && std::ranges::all_of(years, is_year) && std::ranges::none_of(cells, is_fraction) &&
         (std::ranges::adjacent_find(years, std::greater_equal()) == years.end() ||
          std::ranges::adjacent_find(years, std::less_equal()) == years.end());
}

bool is_mostly_numbers(const CellRow& row) { return 2 * numerals_in(row.cells) >= count_of(row.cells); }

// Names and years, above rows that have no years themselves. One year alone may be data, unless the rest has fractions.
bool heads_with_years(const Words& cells, RowSpan below) {
  const auto numbers_of = [](Words row) {
    std::erase_if(row, is_name);
    return row;
  };
  const Words years = numbers_of(cells);
  return are_years(years) && (years.size() > 1 || has_fractions(below)) &&
         std::ranges::none_of(below, [&](const CellRow& row) { return are_years(numbers_of(row.cells)); });
}

Words first_column(RowSpan rows) {
  Words cells;
  for (const CellRow& row : rows) cells.push_back(row.cells[0]);
  return cells;
}

bool starts_with_words(RowSpan rows) { return 2 * numerals_in(first_column(rows)) < count_of(rows); }

// The most common width among the rows with numbers; of two as common, the greater.
int usual_width(const CellRows& rows) {
  std::map<int, double> votes;
  for (const CellRow& row : rows)
    votes[count_of(row.cells)] += is_mostly_numbers(row) ? 1 : (is_numeral(row.cells.back()) ? 1e-3 : 1e-9);
  return std::max_element(votes.rbegin(), votes.rend(), [](auto a, auto b) { return a.second < b.second; })->first;
}

class FrameCutter {
 public:
  FrameCutter(CellRows rows, const ReadOptions& options, Report& report)
      : options_(options), report_(report), body_{std::move(rows)} {}

  TableBody cut() {
    cut_margin();
    cut_comments();
    body_.width = usual_width(body_.rows);
    cut_notes();
    cut_head();
    cut_total();
    std::ranges::sort(left_out_, {}, &CellRow::line);
    constexpr int kMostQuoted = 3;
    for (int i = 0; i < std::min(count_of(left_out_), kMostQuoted); ++i) report_.say("left-out", quoted(left_out_[i]));
    if (count_of(left_out_) > kMostQuoted)
      report_.say("left-out-more", {{"count", std::to_string(count_of(left_out_) - kMostQuoted)}});
    return std::move(body_);
  }

 private:
  static Facts quoted(const CellRow& row) {
    return {{"line", std::to_string(row.line)}, {"got", excerpt(trimmed(join(row.cells, " ")), 24)}};
  }

  // A spreadsheet's empty columns on the left.
  void cut_margin() {
    std::size_t margin = kMostTableNumbers;
    const auto indent = [](const CellRow& row) -> std::size_t {
      return std::ranges::find_if_not(row.cells, &std::string::empty) - row.cells.begin();
    };
    for (const CellRow& row : body_.rows) {
      if (row.cells.size() > 1) margin = std::min(margin, indent(row));
    }
    for (CellRow& row : body_.rows)
      row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<int>(std::min(margin, indent(row))));
  }

  // "# 3 4" is the word # and its numbers where the other rows have words too.
  void cut_comments() {
    const auto hashed = [](const CellRow& row) { return row.cells[0] == "#" || row.cells[0].starts_with("# "); };
    CellRows plain;
    for (const CellRow& row : body_.rows) {
      if (!hashed(row) && is_numeral(row.cells.back())) plain.push_back({row.line, {row.cells[0]}});
    }
    const bool worded = plain.empty() || starts_with_words(plain) || !is_numeral(plain.back().cells[0]) ||
                        body_.rows[0].cells[0].empty();
    const auto is_comment = [&](const CellRow& row) {
      const Words rest = after_first(row.cells);
      // "#,a,b" may head a column of row numbers.
      const bool heads_index = &row == body_.rows.data() && row.cells[0] == "#" && counts_up(first_column(plain));
      return hashed(row) && !heads_index && !(worded && !rest.empty() && 2 * numerals_in(rest) >= count_of(rest));
    };
    CellRows kept;
    for (const CellRow& row : body_.rows) (is_comment(row) ? left_out_ : kept).push_back(row);
    if (!kept.empty()) body_.rows = std::move(kept);
  }

  // Prose below the table, such as its source. One word right under the last row is a row that was cut short.
  void cut_notes() {
    for (CellRows& rows = body_.rows; rows.size() > 1; rows.pop_back()) {
      const CellRow& last = rows.back();
      const bool apart = last.line > rows[rows.size() - 2].line + 1;
      const bool prose = last.cells.size() == 1 ? last.cells[0].find_first_of(" :") != std::string::npos
                                                : last.cells[0].ends_with(':');
      if (count_of(last.cells) == body_.width || is_mostly_numbers(last) || !is_name(last.cells[0]) ||
          !(apart || prose))
        return;
      left_out_.push_back(last);
    }
  }

  // Whether the row names the columns. `below` is the rest of the table.
  bool is_header(const Words& cells, RowSpan below) const {
    const bool worded = starts_with_words(below);
    // R and pandas print no corner above the rows' names.
    if (count_of(cells) == body_.width - 1 && (worded || counts_up(first_column(below))))
      return counts_up(cells) || (cells.size() > 1 && std::ranges::all_of(cells, is_name));
    if (count_of(cells) != body_.width) return false;
    const Words names(std::ranges::find_if_not(cells, &std::string::empty), cells.end());
    const Words rest = after_first(cells);
    if (cells[0].empty()) {
      // Or is it a row whose first number is missing? Steps and indices are whole, unlike the data that they label.
      const bool indexes = std::ranges::none_of(first_column(below), is_fraction) && has_fractions(below);
      const bool whole = std::ranges::none_of(names, is_fraction);
      return numerals_in(names) < count_of(names) || counts_up(names) || rest == first_column(below) ||
             (whole && (worded || indexes));
    }
    if (numerals_in(cells) == 0) return rest.empty() || !std::ranges::all_of(rest, is_gap);
    if (heads_with_years(cells, below)) return true;
    const Words counted(std::ranges::find_if_not(cells, is_name), cells.end());
    const bool names_fit =
        counted.size() == cells.size() || worded || is_name(below[0].cells[0]) || counts_up(first_column(below));
    return counted.size() > 1 && counts_up(counted) && names_fit && has_fractions(below);
  }

  // Whether a row above the header or the data holds none itself.
  bool is_title(const CellRow& row, RowSpan below) const {
    const Words& cells = row.cells;
    if (count_of(cells) == body_.width) return false;
    // word2vec's first line counts the words and their numbers.
    if (cells == Words{std::to_string(below.size()), std::to_string(body_.width - 1)}) return starts_with_words(below);
    if (is_numeral(cells[0])) return false;
    const bool apart = below[0].line > row.line + 1;
    return !is_mostly_numbers(row) || (cells.size() == 2 && (apart || !starts_with_words(below))) ||
           (below.size() > 1 && numerals_in(below[0].cells) == 0);
  }

  void cut_head() {
    RowSpan rows = body_.rows;
    const auto is_wordy = [](const CellRow& row) { return std::ranges::all_of(row.cells, is_name); };
    for (; rows.size() > 1; rows = rows.subspan(1)) {
      const CellRow& row = rows[0];
      const RowSpan below = rows.subspan(1);
      const bool heads = is_header(row.cells, below);
      const bool above_header = heads && is_wordy(row) && is_wordy(below[0]) && below.size() > 1 &&
                                (body_.width == 1 || below[0].line > row.line + 1 || count_of(row.cells) < body_.width);
      if (above_header || (!heads && is_title(row, below))) {
        left_out_.push_back(row);
        continue;
      }
      if (!options_.header.value_or(heads)) break;
      report_.say("header", quoted(row));
      body_.header = row.cells;
      if (count_of(row.cells) == body_.width - 1) body_.header.emplace(body_.header.begin());
      body_.header.resize(body_.width, "?");
      rows = below;
      break;
    }
    body_.rows.erase(body_.rows.begin(), body_.rows.end() - count_of(rows));
  }

  // Whether each number of the last row is the sum of its column, as far as rounding lets it be.
  bool last_row_adds_up() const {
    const RowSpan above = RowSpan(body_.rows).first(body_.rows.size() - 1);
    const Words& last = body_.rows.back().cells;
    for (std::size_t column = 1; column < last.size(); ++column) {
      const std::optional<double> total = parse_number(last[column]);
      double sum = 0;
      for (const CellRow& row : above)
        sum += column < row.cells.size() ? parse_number(row.cells[column]).value_or(0) : 0;
      if (total && std::abs(sum - *total) > 0.011 + 1e-4 * std::abs(sum)) return false;
    }
    return above.size() > 1;
  }

  // "total" is also a word, whose row is kept unless it adds up or could not be a vector.
  void cut_total() {
    static const Words names{"total", "totals", "sum", "grand total", "toplam", "genel toplam", "合计", "总计", "总和"};
    if (body_.rows.size() < 2) return;
    const CellRow& last = body_.rows.back();
    std::string name = lower_case(last.cells[0], false);
    if (name.ends_with(':')) name.pop_back();
    const bool named = std::ranges::count(names, name) > 0;
    const bool worded = (!body_.header.empty() && body_.header[0].empty()) ||
                        starts_with_words(RowSpan(body_.rows).first(body_.rows.size() - 1));
    const bool is_vector = worded && numerals_in(last.cells) == body_.width - 1;
    if (options_.total.value_or(named && (!is_vector || last_row_adds_up()))) {
      report_.say("total", quoted(last));
      body_.rows.pop_back();
    } else if (named) {
      report_.say("total-kept", quoted(last));
    }
  }

  const ReadOptions& options_;
  Report& report_;
  TableBody body_;
  CellRows left_out_;
};

}  // namespace

TableBody table_body(CellRows rows, const ReadOptions& options, Report& report) {
  return FrameCutter(std::move(rows), options, report).cut();
}

}  // namespace dikkat
