// What a text's own letters say about how it is written.
#pragma once

#include <optional>

#include "text/unicode.hpp"

namespace dikkat {

// The unbroken runs of Chinese characters in a line.
struct HanRuns {
  explicit HanRuns(std::string_view line);

  // Whether they are short enough to be words: under 2.5 characters on average, or none longer than an idiom's four.
  bool short_on_average() const { return 2 * characters < 5 * count; }
  bool all_short() const { return longest <= 4; }
  // Spaces stand between Chinese words here.
  bool are_words() const { return spaced && (short_on_average() || all_short()); }
  // Words run together here. A line of one short word is neither this nor the other.
  bool are_clauses() const { return longest > 2 && !are_words(); }

  int count = 0;
  int characters = 0;
  int longest = 0;
  bool spaced = false;  // two of them have only space between them
};

// Whether a text's Chinese is already split into words: more of its lines are, than are not.
bool is_split_into_words(const Words& lines);

// "zh", "tr", or "en" for English and other languages whose I is a capital i. Nothing if the letters leave it open.
std::optional<std::string> language_of(const Words& lines);

struct Misreading {
  std::string kind;  // dotless-i, dotted-i or unsplit-chinese
  std::string word;  // as it is written
};

// The first word that the rules of `language` seem to get wrong.
std::optional<Misreading> find_misreading(const Words& lines, std::string_view language);

}  // namespace dikkat
