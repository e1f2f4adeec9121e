// The stages of a tokenizer, each made from its entry in tokenizer.json. Text is UTF-8 throughout.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/refusal.hpp"
#include "text/unicode.hpp"

namespace dikkat::tokenizers {

// Not the project's Json, which keeps its keys in order and would take quadratic time over a vocabulary.
using Spec = nlohmann::json;

// Null if there is none.
const Spec& field(const Spec& spec, const char* name);
inline bool flag(const Spec& spec, const char* name, bool fallback) {
  return field(spec, name).is_null() ? fallback : field(spec, name).get<bool>();
}
// The stages of `spec` in order, with any Sequence, whose members are under `list`, taken apart.
std::vector<const Spec*> stages_of(const Spec& spec, const char* list);
Refusal unsupported(const std::string& what);

using Normalizer = std::function<std::string(std::string_view)>;
Normalizer normalizer_from(const Spec& stage);
// SentencePiece's table of replacements, which T5 has.
Normalizer character_map(std::string_view base64);

// Cuts a piece into the words that no token may span. `opens` says that the whole text begins with it.
using Splitter = std::function<Words(const std::string& piece, bool opens)>;
Splitter splitter_from(const Spec& stage);
// Byte-level BPE writes each byte as a printable character. This is the way back.
std::string from_byte_characters(std::string_view token);

struct Vocabulary {
  std::string kind;  // BPE, Unigram or WordPiece
  std::unordered_map<std::string, int> ids;
  int unknown = -1;
  // Adds the ids of one word.
  std::function<void(const Vocabulary&, const std::string& word, std::vector<int>& out)> encode;

  int find(const std::string& token) const;  // −1 if there is none
  int require(const std::string& token) const;
};
Vocabulary vocabulary_from(const Spec& model);

// Unicode's White_Space, and its general categories by their first letter: L, M, N, P, S, Z or C.
bool is_white(char32_t character);
char category_of(char32_t character);

}  // namespace dikkat::tokenizers
