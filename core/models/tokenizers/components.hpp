// The components of a tokenizer, each made from its entry in tokenizer.json and named as in Hugging Face's library:
// text -> normalizers -> pre-tokenizers -> subword model -> ids. Text is UTF-8 throughout.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/refusal.hpp"
#include "text/unicode.hpp"

namespace dikkat::tokenizers {

// Not the project's Json, which keeps its keys in order and would take quadratic time over a vocabulary.
using Spec = nlohmann::json;

// The member of this name, or null.
const Spec& field(const Spec& spec, const char* name);
inline bool flag(const Spec& spec, const char* name, bool fallback) {
  return field(spec, name).is_null() ? fallback : field(spec, name).get<bool>();
}
// The components of `spec` in order, with nested Sequences flattened. A Sequence holds its members under `list`.
std::vector<const Spec*> components_of(const Spec& spec, const char* list);
Refusal unsupported(const std::string& what);

using Normalizer = std::function<std::string(std::string_view)>;
Normalizer normalizer_from(const Spec& component);
// SentencePiece's table of replacements, which T5 has.
Normalizer precompiled_normalizer(std::string_view base64);

// Splits a piece of text into words, which no token may span. `is_first` is true for the piece that starts the text.
using PreTokenizer = std::function<Words(const std::string& piece, bool is_first)>;
PreTokenizer pre_tokenizer_from(const Spec& component);
// Byte-level BPE writes each byte as a printable character. This turns such a token into its bytes.
std::string from_byte_characters(std::string_view token);

// The vocabulary, and the algorithm that splits one word into its tokens.
struct SubwordModel {
  std::string kind;  // BPE, Unigram, WordPiece or WordLevel
  std::unordered_map<std::string, int> ids;
  int unknown = -1;
  std::string word_end;  // what a token of BPE has after it if it ends a word
  // Adds the ids of one word.
  std::function<void(const SubwordModel&, const std::string& word, std::vector<int>& out)> encode;

  int find(const std::string& token) const;     // −1 if there is none
  int require(const std::string& token) const;  // throws a Refusal if there is none
};
SubwordModel subword_model_from(const Spec& model);

// Unicode's White_Space, and its general categories by their first letter: L, M, N, P, S, Z or C.
bool is_whitespace(char32_t character);
char category_of(char32_t character);
// Without the white space at its front, its back or both.
std::string_view stripped(std::string_view text, bool front, bool back);

}  // namespace dikkat::tokenizers
