// Documents as lists of word numbers.
#pragma once

#include <optional>

#include "text/unicode.hpp"

namespace dikkat {

// Lower-case runs of letters, marks and digits, with an inner apostrophe kept. `language` is tr, en or zh;
// Chinese without spaces splits into characters.
Words document_tokens(std::string_view text, std::string_view language);

// Distinct words, in the order of their code points.
class Vocabulary {
 public:
  Vocabulary() = default;
  explicit Vocabulary(const Words& words);

  const Words& words() const { return words_; }
  int size() const { return static_cast<int>(words_.size()); }
  std::optional<int> find(std::string_view word) const;
  // Words that it lacks are left out, and added to `unknown` if that is given.
  std::vector<int> numbers(const Words& words, Words* unknown = nullptr) const;

 private:
  Words words_;
};

struct Corpus {
  Vocabulary vocabulary;
  std::vector<std::vector<int>> documents;  // a line without a word is no document
};

Corpus read_corpus(const Words& lines, std::string_view language);

}  // namespace dikkat
