// Pre-tokenizers split text into words, before the vocabulary is used.
#include <algorithm>
#include <utility>

#include "models/tokenizers/pattern.hpp"

namespace dikkat::tokenizers {
namespace {

constexpr const char* kGpt2Words = R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";
constexpr const char* kPunctuation = R"([\p{P}!-/:-@\[-`{-~])";
// Hugging Face's library runs this one pattern with another engine, whose \w is spelled out here.
constexpr const char* kWordsAndMarks =
    R"([\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]+|[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}\s]+)";

// What becomes of a match: it is dropped, is a word, ends or starts one, or is a word with the matches beside it.
enum class Behavior { kRemoved, kIsolated, kMergedWithPrevious, kMergedWithNext, kContiguous };

Behavior behavior_of(const Spec& component) {
  const Words names{"Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"};
  const std::string name = component.value("behavior", "Isolated");
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw unsupported("behavior: " + name);
  return static_cast<Behavior>(found - names.begin());
}

// With `invert`, what lies between the matches is treated as they would be.
PreTokenizer splitting(const Pattern& pattern, Behavior behavior, bool invert = false) {
  return [=](const std::string& piece, bool /*is_first*/) {
    Words words;
    bool after_match = false;
    for (const Pattern::Span& span : pattern.spans(piece)) {
      const bool is_match = span.is_match != invert;
      const bool joins = (behavior == Behavior::kMergedWithPrevious && is_match && !after_match) ||
                         (behavior == Behavior::kMergedWithNext && !is_match && after_match) ||
                         (behavior == Behavior::kContiguous && is_match == after_match);
      if (!joins || words.empty()) words.emplace_back();
      if (!is_match || behavior != Behavior::kRemoved) words.back() += span.text;
      after_match = is_match;
    }
    std::erase(words, "");
    return words;
  };
}

// GPT-2's bytes_to_unicode: a printable byte maps to itself, and the others map in order to U+0100 and up.
const std::u32string& byte_characters() {
  static const std::u32string table = [] {
    std::u32string characters;
    char32_t spare = 0x100;
    for (char32_t byte = 0; byte < 0x100; ++byte)
      characters += (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD) ? byte : spare++;
    return characters;
  }();
  return table;
}

PreTokenizer byte_level(const Spec& component) {
  const PreTokenizer split =
      flag(component, "use_regex", true) ? splitting(Pattern(kGpt2Words), Behavior::kIsolated) : nullptr;
  return
      [split, add_prefix_space = flag(component, "add_prefix_space", true)](const std::string& piece, bool is_first) {
        const std::string text = add_prefix_space && !piece.starts_with(' ') ? " " + piece : piece;
        Words words = split ? split(text, is_first) : Words{text};
        for (std::string& word : words) {
          for (const unsigned char byte : std::exchange(word, "")) append_character(word, byte_characters()[byte]);
        }
        return words;
      };
}

// SentencePiece replaces each space by a mark, usually ▁, which starts the next word.
PreTokenizer metaspace(const Spec& component) {
  const std::string mark = component.at("replacement");
  if (mark.empty()) throw unsupported("Metaspace");
  const Spec& named = field(component, "prepend_scheme");
  std::string scheme = named.is_null() ? "always" : named.get<std::string>();
  if (!flag(component, "add_prefix_space", true)) scheme = "never";
  const PreTokenizer split =
      flag(component, "split", true) ? splitting(Pattern(mark, true), Behavior::kMergedWithNext) : nullptr;
  return [mark, scheme, split](const std::string& piece, bool is_first) {
    std::string text = replaced(piece, " ", mark);
    if (!text.starts_with(mark) && (scheme == "always" || (scheme == "first" && is_first))) text.insert(0, mark);
    return split ? split(text, is_first) : Words{text};
  };
}

}  // namespace

PreTokenizer pre_tokenizer_from(const Spec& component) {
  const std::string type = component.at("type");
  if (type == "ByteLevel") return byte_level(component);
  if (type == "Metaspace") return metaspace(component);
  if (type == "Split")
    return splitting(Pattern::from(component.at("pattern")), behavior_of(component), flag(component, "invert", false));
  if (type == "Whitespace") return splitting(Pattern(kWordsAndMarks), Behavior::kRemoved, true);
  if (type == "WhitespaceSplit") return splitting(Pattern(R"(\s)"), Behavior::kRemoved);
  if (type == "CharDelimiterSplit") return splitting(Pattern(component.at("delimiter"), true), Behavior::kRemoved);
  if (type == "Punctuation") return splitting(Pattern(kPunctuation), behavior_of(component));
  if (type == "BertPreTokenizer") {
    const std::string mark = kPunctuation;
    return splitting(Pattern(mark + R"(|[^\s)" + mark + "]+"), Behavior::kRemoved, true);
  }
  if (type == "Digits")
    return splitting(Pattern(flag(component, "individual_digits", false) ? R"(\p{N})" : R"(\p{N}+)"),
                     Behavior::kIsolated);
  if (type == "FixedLength")
    return splitting(Pattern("(?m).{1," + std::to_string(component.value("length", 5)) + "}"), Behavior::kIsolated);
  throw unsupported("pre_tokenizer: " + type);
}

std::string from_byte_characters(std::string_view token) {
  std::string bytes;
  for (const char32_t character : characters_of(token)) {
    const std::size_t byte = byte_characters().find(character);
    if (byte == std::u32string::npos) return std::string(token);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace dikkat::tokenizers
