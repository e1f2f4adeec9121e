#include "grade.hpp"

#include <unistd.h>

#include <iostream>

#include "exports/numbers.hpp"
#include "files.hpp"
#include "scene_source.hpp"
#include "workspace/marking.hpp"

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

}  // namespace

void grade(const Scene& homework, const Words& files, const std::string& csv_path) {
  const Messages text(printed_language(homework));
  Marking marking(homework);
  for (const std::string& file : files) {
    if (const auto why = refusal_from([&] { marking.add(file, read_scene_text(file)); })) marking.refuse(file, *why);
  }
  while (!marking.work(Milliseconds(2000)))
    std::cerr << text("app.computing", {{"percent", std::to_string(static_cast<int>(100 * marking.progress()))}})
              << '\n';
  for (const Message& problem : marking.problems()) std::cerr << printable(text(problem)) << '\n';
  const std::vector<Words> table = marking.table(text);
  if (!csv_path.empty()) save_file(csv_path, to_csv(table));
  std::cout << (isatty(STDOUT_FILENO) == 1 || !csv_path.empty() ? aligned(table) : to_csv(table)) << std::flush;
}

}  // namespace dikkat
