#include "files/decimals.hpp"

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"

namespace dikkat {
namespace {

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// The cell without `mark`, if that stands only between thousands: "12,345.6", but not "0,345" or "1,23".
std::optional<std::string> without_grouping(std::string_view cell, std::string_view mark) {
  const auto digits_at = [&](std::size_t at) {
    return std::min(cell.find_first_not_of("0123456789", at), cell.size()) - at;
  };
  const std::size_t first = cell.find_first_of("0123456789.,");
  if (first == std::string_view::npos || cell[first] == '0' || digits_at(first) == 0 || digits_at(first) > 3)
    return std::nullopt;
  std::size_t at = first + digits_at(first);
  std::string plain(cell.substr(0, at));
  const std::size_t lead = at;
  for (; cell.substr(at).starts_with(mark) && digits_at(at + mark.size()) == 3; at += mark.size() + 3)
    plain += cell.substr(at + mark.size(), 3);
  const std::string_view tail = cell.substr(at);
  const bool fits = tail.empty() || (tail.find_first_of(".,") == 0 && tail.find(mark) == std::string_view::npos);
  return at > lead && fits ? std::optional(plain + std::string(tail)) : std::nullopt;
}

std::optional<std::string> without_grouping(std::string_view cell, char mark) {
  return without_grouping(cell, std::string_view(&mark, 1));
}

// What the cells show of their marks.
struct MarkEvidence {
  std::optional<char> decimal;
  bool grouped = false;  // some cell can only be read with a thousands separator
  const CellRow* unsure_row = nullptr;
  std::string unsure;  // the first cell that could be either
};

MarkEvidence weigh_marks(const CellRows& rows) {
  MarkEvidence found;
  for (const CellRow& row : rows) {
    for (const std::string& cell : row.cells) {
      const std::size_t first = cell.find_first_of(".,");
      if (first == std::string::npos) continue;
      const bool groups = without_grouping(cell, cell[first]).has_value();
      if (groups && cell.find_last_of(".,") == first) {
        if (found.unsure_row == nullptr) found.unsure = cell;
        if (found.unsure_row == nullptr) found.unsure_row = &row;
        continue;
      }
      found.grouped = found.grouped || groups;
      if (!found.decimal) found.decimal = groups ? other_mark(cell[first]) : cell[first];
    }
  }
  return found;
}

}  // namespace

Matrix read_numbers(const CellRows& rows, const std::string& subject, std::optional<char> decimal, char separator,
                    Report& report) {
  const MarkEvidence found = weigh_marks(rows);
  const bool may_group = decimal || found.grouped;
  if (!decimal && !found.decimal && found.unsure_row != nullptr) {
    // Three decimals after a point are common, but not where semicolons show that the comma is the decimal mark.
    const Facts facts{{"got", found.unsure}};
    if (separator == ';' || found.unsure.find(',') != std::string::npos)
      throw line_refusal(subject, "table-thousands", found.unsure_row->line, facts);
    report.say("decimal-point", facts);
  }
  const char mark = decimal.value_or(found.decimal.value_or('.'));

  Matrix numbers(count_of(rows), count_of(rows.front().cells));
  float* next = numbers.data();
  for (const CellRow& row : rows) {
    for (const std::string& cell : row.cells) {
      std::string plain = may_group ? without_grouping(cell, other_mark(mark)).value_or(cell) : cell;
      for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
        if (plain.find(space) != std::string::npos) plain = without_grouping(plain, space).value_or(plain);
      }
      if (plain.find(other_mark(mark)) != std::string::npos && is_numeral(plain))
        throw line_refusal(subject, "table-marks", row.line, {{"got", excerpt(cell)}});
      const std::optional<double> number = parse_number(plain);
      if (!number || std::abs(*number) > 3e38)
        throw line_refusal(subject, "table-cell", row.line, {{"got", excerpt(cell)}});
      *next++ = static_cast<float>(*number);
    }
  }
  return numbers;
}

}  // namespace dikkat
