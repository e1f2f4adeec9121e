// The cuts that are made before the vocabulary is looked at.
#include <algorithm>

#include "models/tokenizers/parts.hpp"

namespace dikkat::tokenizers {
namespace {

// What a character does to the word that it is in.
enum class Cut { kNone, kRemoved, kAlone, kStarts };

Words cut_where(const std::string& piece, const std::function<Cut(char32_t)>& cut_at) {
  Words words(1);
  for (const char32_t character : characters_of(piece)) {
    const Cut cut = cut_at(character);
    if (cut != Cut::kNone) words.emplace_back();
    if (cut != Cut::kRemoved) append_character(words.back(), character);
    if (cut == Cut::kAlone) words.emplace_back();
  }
  std::erase(words, "");
  return words;
}

// Letters, numbers, white space, or anything else.
char run_kind(char32_t character) {
  const char category = category_of(character);
  if (category == 'L' || category == 'N') return category;
  return is_white(character) ? 'Z' : 'P';
}

// The length of the first match of GPT-2's pattern:
// 's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
std::size_t first_word(std::u32string_view text) {
  for (const std::u32string_view ending : {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"}) {
    if (text.starts_with(ending)) return ending.size();
  }
  std::size_t end = text[0] == ' ' && text.size() > 1 ? 1 : 0;
  const char kind = run_kind(text[end]);
  while (end < text.size() && run_kind(text[end]) == kind) ++end;
  // The last of several spaces goes with the word after it.
  return kind == 'Z' && end > 1 && end < text.size() ? end - 1 : end;
}

// A printable byte stands for itself, and the others follow each other from U+0100.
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

Splitter byte_level(const Spec& stage) {
  return [spaced = flag(stage, "add_prefix_space", true), cuts = flag(stage, "use_regex", true)](
             const std::string& piece, bool /*opens*/) {
    const std::u32string text = characters_of(spaced && !piece.starts_with(' ') ? " " + piece : piece);
    Words words;
    for (std::u32string_view rest = text; !rest.empty();) {
      const std::size_t length = cuts ? first_word(rest) : rest.size();
      words.emplace_back();
      for (const unsigned char byte : text_of(rest.substr(0, length)))
        append_character(words.back(), byte_characters()[byte]);
      rest.remove_prefix(length);
    }
    return words;
  };
}

// SentencePiece writes a space as a character of the word after it.
Splitter metaspace(const Spec& stage) {
  const std::string mark = stage.at("replacement");
  if (mark.empty()) throw unsupported("Metaspace");
  const Spec& named = field(stage, "prepend_scheme");
  std::string scheme = named.is_null() ? "always" : named.get<std::string>();
  if (!flag(stage, "add_prefix_space", true)) scheme = "never";
  return [mark, scheme, cuts = flag(stage, "split", true)](const std::string& piece, bool opens) {
    std::string text = replaced(piece, " ", mark);
    if (!text.starts_with(mark) && (scheme == "always" || (scheme == "first" && opens))) text.insert(0, mark);
    const char32_t space = characters_of(mark).front();
    return cut_where(text, [&](char32_t character) { return cuts && character == space ? Cut::kStarts : Cut::kNone; });
  };
}

Cut at_spaces(char32_t character) { return is_white(character) ? Cut::kRemoved : Cut::kNone; }

Cut at_spaces_and_punctuation(char32_t character) {
  const char category = category_of(character);
  return category == 'P' || (category == 'S' && character < 0x80) ? Cut::kAlone : at_spaces(character);
}

Cut at_digits(char32_t character) { return category_of(character) == 'N' ? Cut::kAlone : Cut::kNone; }

}  // namespace

Splitter splitter_from(const Spec& stage) {
  const auto cutting = [](Cut (*cut_at)(char32_t)) {
    return [cut_at](const std::string& piece, bool /*opens*/) { return cut_where(piece, cut_at); };
  };
  const std::string type = stage.at("type");
  if (type == "ByteLevel") return byte_level(stage);
  if (type == "Metaspace") return metaspace(stage);
  if (type == "WhitespaceSplit") return cutting(at_spaces);
  if (type == "BertPreTokenizer") return cutting(at_spaces_and_punctuation);
  if (type == "Digits" && flag(stage, "individual_digits", false)) return cutting(at_digits);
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
