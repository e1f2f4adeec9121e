#include "text/language.hpp"

#include <algorithm>
#include <array>

namespace dikkat {
namespace {

bool is_one_of(char32_t character, std::u32string_view set) { return set.find(character) != std::u32string_view::npos; }

bool is_latin(char32_t character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= U'À' && character <= U'ſ');
}

// A common English word, or one that Turkish would not spell so.
bool is_foreign_word(std::u32string_view word) {
  constexpr std::array<std::u32string_view, 6> kEnglish{U"is", U"are", U"and", U"of", U"to", U"in"};
  constexpr std::array<std::u32string_view, 8> kDigraphs{U"th", U"Th", U"sh", U"ch", U"ck", U"ea", U"oo", U"ou"};
  constexpr auto kNowhere = std::u32string_view::npos;
  if (std::ranges::count(kEnglish, word) > 0) return true;
  if (std::ranges::any_of(kDigraphs, [&](auto pair) { return word.find(pair) != kNowhere; })) return true;
  if (word.size() > 1 && word.back() == 'y' && !is_one_of(word[word.size() - 2], U"aeıioöuü")) return true;
  // Vowel harmony follows an ı with a, ı, o or u.
  return word.starts_with('I') &&
         (word.find_first_of(U"ei") != kNowhere || word.find_first_of(U"aıouAIOU", 1) == kNowhere);
}

// Evidence for each language.
struct Letters {
  void add(std::string_view line) {
    for (std::u32string word; const char32_t character : characters_of(line) + U' ') {
      han += is_han(character) ? 1 : 0;
      if (!is_latin(character)) {
        foreign += !word.empty() && is_foreign_word(word) ? 1 : 0;
        word.clear();
        continue;
      }
      word += character;
      ++latin;
      // Other alphabets have ç, ö and ü too.
      turkish += (is_one_of(character, U"ğışĞİŞ") ? 2 : 0) + (is_one_of(character, U"çöüÇÖÜ") ? 1 : 0);
      foreign += is_one_of(character, U"qwxQWXßäåàáéèíñóã") ? 1 : 0;
    }
  }

  std::optional<std::string> language() const {
    if (han > 0 && 3 * han >= latin) return "zh";
    if (turkish > foreign && 30 * turkish >= latin) return "tr";
    if (foreign > 0 && foreign >= turkish) return "en";
    return std::nullopt;
  }

  int han = 0;
  int latin = 0;
  int turkish = 0;
  int foreign = 0;
};

}  // namespace

HanRuns::HanRuns(std::string_view line) {
  // Every Chinese character starts with such a byte, and most long texts have none.
  if (std::ranges::none_of(line, [](unsigned char byte) { return byte >= 0xE3; })) return;
  int run = 0;
  bool after_han = false;  // but for spaces
  while (!line.empty()) {
    const char32_t character = take_character(line);
    if (!is_han(character)) {
      run = 0;
      after_han = after_han && is_space(character);
      continue;
    }
    spaced = spaced || (run == 0 && after_han);
    count += run == 0 ? 1 : 0;
    ++characters;
    longest = std::max(longest, ++run);
    after_han = true;
  }
}

bool is_split_into_words(const Words& lines) {
  int lead = 0;
  for (const std::string& line : lines) {
    const HanRuns runs(line);
    lead += (runs.are_words() ? 1 : 0) - (runs.are_clauses() ? 1 : 0);
  }
  return lead > 0;
}

std::optional<std::string> language_of(const Words& lines) {
  // The start of a book says as much as the whole.
  std::size_t bytes_left = 100'000;
  Letters letters;
  for (const std::string& line : lines) {
    const std::string_view start = std::string_view(line).substr(0, bytes_left);
    letters.add(start);
    bytes_left -= start.size();
  }
  return letters.language();
}

std::optional<Misreading> find_misreading(const Words& lines, std::string_view language) {
  const bool turkish_text = language_of(lines) == "tr";
  const bool unsplit = language != "zh" && !is_split_into_words(lines);
  for (const std::string& line : lines) {
    if (unsplit && HanRuns(line).are_clauses()) return Misreading{"unsplit-chinese", line};
    if (line.find('I') == std::string::npos) continue;
    const bool turkish_line = turkish_text && language_of({line}) != "en";
    if (turkish_line == (language == "tr")) continue;
    for (const std::string& word : split_at_spaces(line)) {
      if (word.find('I') != std::string::npos) return Misreading{turkish_line ? "dotted-i" : "dotless-i", word};
    }
  }
  return std::nullopt;
}

}  // namespace dikkat
