#include "text/tokens.hpp"

#include <algorithm>

#include "text/language.hpp"

namespace dikkat {
namespace {

std::string with_han_apart(std::string_view text) {
  std::string spaced;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (is_han(character)) spaced += ' ';
    append_character(spaced, character);
    if (is_han(character)) spaced += ' ';
  }
  return spaced;
}

}  // namespace

Words sentence_tokens(std::string_view sentence) {
  Words tokens = split_at_spaces(sentence);
  if (tokens.size() != 1) return tokens;
  std::string& run = tokens.front();
  const HanRuns runs(run);
  const auto commas = std::ranges::count(run, ',');
  const bool is_list = commas > 0 && (runs.count == 0 || runs.short_on_average() || (commas > 1 && runs.all_short()));
  if (!is_list) return split_at_spaces(with_han_apart(run));
  std::ranges::replace(run, ',', ' ');
  return split_at_spaces(run);
}

Words with_clauses_split(const Words& tokens) {
  const std::string sentence = join(tokens, " ");
  return HanRuns(sentence).are_clauses() ? split_at_spaces(with_han_apart(sentence)) : tokens;
}

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0);
  }
  return ~crc;
}

}  // namespace dikkat
