#include "files/survey.hpp"

#include <algorithm>

#include "files/latex.hpp"
#include "files/printed.hpp"
#include "files/word_vectors.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

Words loose_fields(std::string line) {
  std::ranges::replace_if(line, [](char c) { return c == ',' || c == ';' || c == '|' || c == '"'; }, ' ');
  return split_at_spaces(line);
}

// How many of its last fields are numbers.
int closing_numbers(const Words& fields) {
  const auto word = std::find_if(fields.rbegin(), fields.rend(), [](const auto& one) { return !parse_number(one); });
  return static_cast<int>(word - fields.rbegin());
}

}  // namespace

Survey survey_text(std::string_view start, double seen) {
  constexpr int kLinesLookedAt = 40;
  const bool whole = seen >= 1 || start.find('\n') == std::string_view::npos;
  Words lines = split(whole ? start : start.substr(0, start.rfind('\n')), '\n');
  std::erase_if(lines, [](const std::string& line) { return trimmed(line).empty(); });
  Survey survey{.lines = count_of(lines) / std::min(seen, 1.0)};
  if (lines.empty()) return survey;
  // The token "{" may start a table, but is not followed by a key.
  const std::string_view content = trimmed(start);
  survey.json_object = content.starts_with('{') && closing_numbers(loose_fields(lines[0])) == 0;
  survey.json_object = survey.json_object || content.starts_with("{\"");
  const std::optional<VectorCounts> declared = declared_counts(lines[0]);
  lines.resize(std::min(count_of(lines), kLinesLookedAt));

  int numeric = 0;
  int paired = 0;
  int worded = 0;
  int bare = 0;
  int as_declared = 0;
  for (const std::string& line : lines) {
    const Words loose = loose_fields(line);
    const auto numerals = std::ranges::count_if(loose, is_numeral);
    survey.has_numbers = survey.has_numbers || numerals > 0;
    const Words fields = split_at_spaces(line);
    const int closing = closing_numbers(fields);
    const bool tabbed = line.find('\t') != std::string::npos;
    const bool has_word = closing > 0 && closing == count_of(fields) - 1;
    numeric += static_cast<int>(numerals > 0 && 2 * numerals >= count_of(loose));
    paired += static_cast<int>(tabbed || line.find("→") != std::string::npos || line.find("->") != std::string::npos ||
                               line.find('=') != std::string::npos);
    worded += static_cast<int>(has_word && closing + 1 >= count_of(loose));
    bare += static_cast<int>(tabbed && closing == count_of(fields) && closing == count_of(split(line, '\t')));
    as_declared += static_cast<int>(declared && has_word && closing == declared->width);
  }
  const int count = count_of(lines);
  survey.numeric = 3 * numeric >= count;
  survey.code = is_printed(start) || is_latex(start);
  survey.pairs = 2 * paired > count;
  survey.declared = 2 * as_declared >= count;
  survey.word_vectors = survey.declared || 2 * worded > count;
  survey.bare_vectors = bare == count;
  return survey;
}

}  // namespace dikkat
