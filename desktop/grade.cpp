#include "grade.hpp"

#include <unistd.h>

#include <iostream>

#include "exports/spreadsheet.hpp"
#include "files.hpp"
#include "scene_source.hpp"
#include "workspace/marking/marking.hpp"

namespace dikkat {
namespace {

// A name comes from a student's file, and must not steer the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return text;
}

int columns_taken(const std::string& cell) {
  const std::u32string characters = characters_of(cell);
  return count_of(characters) + static_cast<int>(std::ranges::count_if(characters, is_han));
}

std::string aligned(const std::vector<Words>& rows) {
  std::vector<int> widths(rows.front().size());
  for (const Words& row : rows) {
    for (int i = 0; i < count_of(row); ++i) widths[i] = std::max(widths[i], columns_taken(row[i]));
  }
  std::string table;
  for (const Words& row : rows) {
    for (int i = 0; i + 1 < count_of(row); ++i)
      table += printable(row[i]) + std::string(widths[i] + 2 - columns_taken(row[i]), ' ');
    table += printable(row.back()) + "\n";
  }
  return table;
}

std::string for_terminal(const Marking& marking, const Messages& text) {
  const std::vector<Words> table = marking.table(text);
  const Words mistakes = marking.commonest_mistakes(text);
  std::string lines;
  for (int i = 0; i < count_of(mistakes); ++i) {
    if (!mistakes[i].empty())
      lines += printable(table[0][Marking::kColumnsBeforeMarks + i] + ": " + mistakes[i]) + "\n";
  }
  return aligned(table) + (lines.empty() ? "" : "\n" + text("marks.mistakes") + "\n" + lines);
}

}  // namespace

void grade(const Scene& homework, ModelLibrary& models, const GradeOptions& options) {
  const Messages text(printed_language(homework));
  Marking marking(homework, &models);
  marking.require_answers();
  if (!options.waits) marking.time_limit = Milliseconds(5000);
  for (const std::string& file : options.files) {
    if (const auto why = refusal_from([&] { marking.add(file, read_scene_text(file)); })) marking.refuse(file, *why);
  }
  const auto csv = [&] { return to_csv(marking.spreadsheet(text, options.decimal_comma), options.decimal_comma); };
  const auto save = [&] {
    if (!options.csv_path.empty()) save_file(options.csv_path, csv_file(csv()));
  };
  using Clock = std::chrono::steady_clock;
  constexpr Milliseconds kBetweenReports(2000);
  for (Clock::time_point reported = Clock::now(); !marking.work(kBetweenReports);) {
    if (Clock::now() - reported < kBetweenReports) continue;
    reported = Clock::now();
    std::cerr << text("app.computing", {{"percent", std::to_string(static_cast<int>(100 * marking.progress()))}})
              << '\n';
    // The others' marks can be read there while the slow scenes are computed.
    if (marking.only_slow_left()) save();
  }
  for (const std::string& problem : marking.problems(text)) std::cerr << printable(problem) << '\n';
  save();
  std::cout << (isatty(STDOUT_FILENO) == 1 || !options.csv_path.empty() ? for_terminal(marking, text) : csv())
            << std::flush;
}

}  // namespace dikkat
