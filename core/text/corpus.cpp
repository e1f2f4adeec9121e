#include "text/corpus.hpp"

#include <algorithm>
#include <unordered_set>

namespace dikkat {

Words document_tokens(std::string_view text, std::string_view language) {
  const bool by_character = language == "zh" && split_at_spaces(text).size() == 1;
  const std::string lowered = lower_case(text, language == "tr");
  Words tokens;
  bool inside = false;
  bool apostrophe = false;
  for (std::string_view rest = lowered; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (!is_word_character(character)) {
      apostrophe = inside && !apostrophe && (character == '\'' || character == U'’');
      inside = apostrophe;
      continue;
    }
    const bool alone = by_character && is_han(character);
    if (!inside || alone) {
      tokens.emplace_back();
    } else if (apostrophe) {
      tokens.back() += '\'';
    }
    append_character(tokens.back(), character);
    inside = !alone;
    apostrophe = false;
  }
  return tokens;
}

Vocabulary::Vocabulary(const Words& words) {
  const std::unordered_set<std::string_view> distinct(words.begin(), words.end());
  words_.assign(distinct.begin(), distinct.end());
  std::ranges::sort(words_);  // UTF-8 sorts as its code points do
}

std::optional<int> Vocabulary::find(std::string_view word) const {
  const auto found = std::lower_bound(words_.begin(), words_.end(), word);
  if (found == words_.end() || *found != word) return std::nullopt;
  return static_cast<int>(found - words_.begin());
}

std::vector<int> Vocabulary::numbers(const Words& words, Words* unknown) const {
  std::vector<int> known;
  for (const std::string& word : words) {
    if (const std::optional<int> number = find(word)) {
      known.push_back(*number);
    } else if (unknown != nullptr) {
      unknown->push_back(word);
    }
  }
  return known;
}

Corpus read_corpus(const Words& lines, std::string_view language) {
  std::vector<Words> documents;
  Words all;
  for (const std::string& line : lines) {
    Words tokens = document_tokens(line, language);
    all.insert(all.end(), tokens.begin(), tokens.end());
    if (!tokens.empty()) documents.push_back(std::move(tokens));
  }
  Corpus corpus{Vocabulary(all)};
  for (const Words& tokens : documents) corpus.documents.push_back(corpus.vocabulary.numbers(tokens));
  return corpus;
}

}  // namespace dikkat
