#include "exports/spreadsheet.hpp"

#include <algorithm>

namespace dikkat {

std::string spreadsheet_cell(const std::string& word, char separator, bool before_one_number) {
  // A spreadsheet runs a cell that starts like a formula, even in quotes.
  const bool formula = trimmed(word).find_first_of("=+-@") == 0;
  std::string cell = formula ? "'" + word : word;
  // Bare, "route 66,5" would be a word and a decimal comma.
  const bool runs_on = word.find_first_of("0123456789", word.find(' ')) != std::string::npos;
  const bool plain = cell.find_first_of(std::string("\"\r\n\t;") + separator) == std::string::npos;
  if (plain && !(runs_on && before_one_number)) return cell;
  return "\"" + join(split(cell, '"'), "\"\"") + "\"";
}

std::string to_csv(const std::vector<Words>& rows, bool decimal_comma) {
  const char separator = decimal_comma ? ';' : ',';
  std::string csv;
  for (Words row : rows) {
    for (std::string& cell : row) {
      const bool is_number =
          cell.find_first_not_of(decimal_comma ? "0123456789," : "0123456789.", 1) == std::string::npos;
      if (!(cell.starts_with('-') && cell.size() > 1 && is_number)) cell = spreadsheet_cell(cell, separator);
    }
    csv += join(row, {&separator, 1}) + "\n";
  }
  return csv;
}

std::string csv_file(std::string csv) {
  if (std::ranges::any_of(csv, [](unsigned char byte) { return byte >= 0x80; })) csv.insert(0, "\uFEFF");
  return csv;
}

}  // namespace dikkat
