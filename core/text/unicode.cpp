#include "text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <ranges>

#include "characters/characters.hpp"

namespace dikkat {
namespace {

const utf8proc_uint8_t* bytes(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }

utf8proc_ssize_t length(std::string_view text) { return static_cast<utf8proc_ssize_t>(text.size()); }

bool is_ascii(char32_t character) { return character < 0x80; }

bool is_all_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return is_ascii(byte); });
}

// ASCII and Chinese are answered here, since in a browser each question is a call into JavaScript.
CharacterKind kind_of(char32_t character) {
  if (is_han(character)) return CharacterKind::kUncased;
  if (!is_ascii(character)) return unicode_kind(character);
  if (std::isalpha(static_cast<int>(character)) != 0) return CharacterKind::kCased;
  return std::isdigit(static_cast<int>(character)) != 0 ? CharacterKind::kUncased : CharacterKind::kOther;
}

// Whether the first of these characters that bears on case is a cased letter.
template <class Characters>
bool leads_to_cased(Characters characters) {
  constexpr std::u32string_view kInsideWords = U"'.:·‘’";
  for (const char32_t character : characters) {
    const CharacterKind kind = kind_of(character);
    if (kind == CharacterKind::kCased) return true;
    if (kind == CharacterKind::kUncased) return false;
    if (kind == CharacterKind::kOther && kInsideWords.find(character) == std::u32string_view::npos) return false;
  }
  return false;
}

// Unicode's Final_Sigma: a cased letter comes before it, and none after.
bool ends_word(std::u32string_view text, std::size_t at) {
  return leads_to_cased(std::views::reverse(text.substr(0, at))) && !leads_to_cased(text.substr(at + 1));
}

}  // namespace

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = *bytes(text);
  const utf8proc_ssize_t used = character < 0x80 ? 1 : utf8proc_iterate(bytes(text), length(text), &character);
  text.remove_prefix(used > 0 ? used : 1);
  return used > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

void append_character(std::string& text, char32_t character) {
  if (is_ascii(character)) return text.push_back(static_cast<char>(character));
  std::array<utf8proc_uint8_t, 4> encoded{};
  text.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(static_cast<int>(character), encoded.data()));
}

std::string text_of(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) append_character(text, character);
  return text;
}

bool is_utf8(std::string_view text) {
  if (is_all_ascii(text)) return true;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t used = utf8proc_iterate(bytes(text), length(text), &character);
    if (used <= 0) return false;
    text.remove_prefix(used);
  }
  return true;
}

// Unicode's separators, the ASCII controls that act as such, and the byte order mark.
bool is_space(char32_t character) {
  if (is_ascii(character)) return character == ' ' || (character >= '\t' && character <= '\r');
  constexpr std::u32string_view kOthers = U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return (character >= 0x2000 && character <= 0x200A) || kOthers.find(character) != std::u32string_view::npos;
}

bool is_han(char32_t character) {
  return (character >= 0x3400 && character <= 0x9FFF) || (character >= 0x20000 && character <= 0x323AF) ||
         character == U'〇';
}

bool is_letter_or_digit(char32_t character) {
  const CharacterKind kind = kind_of(character);
  return kind == CharacterKind::kCased || kind == CharacterKind::kModifierLetter || kind == CharacterKind::kUncased;
}

bool extends_letter(char32_t character) {
  return character == U'\u200C' || character == U'\u200D' || kind_of(character) == CharacterKind::kMark;
}

bool is_invisible(char32_t character) { return character != U'\u200B' && kind_of(character) == CharacterKind::kFormat; }

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text);
  return characters;
}

std::string composed(std::string_view text) {
  if (is_all_ascii(text) || !is_utf8(text)) return std::string(text);
  // A browser would drop a byte order mark that came first.
  const std::unique_ptr<char, decltype(&std::free)> result(unicode_composed((" " + std::string(text)).c_str()),
                                                           std::free);
  return result.get() + 1;
}

std::string lower_case(std::string_view text, bool turkish) {
  if (!turkish && is_all_ascii(text)) {
    std::string lowered(text);
    for (char& letter : lowered) letter = static_cast<char>(std::tolower(letter));
    return lowered;
  }
  const std::u32string characters = characters_of(text);
  std::string result;
  for (std::size_t at = 0; at < characters.size(); ++at) {
    char32_t character = characters[at];
    if (turkish && character == 'I') {
      character = U'ı';
    } else if (character == U'Σ' && ends_word(characters, at)) {
      character = U'ς';
    } else if (!is_han(character)) {
      character = is_ascii(character) ? std::tolower(static_cast<int>(character)) : unicode_lower_case(character);
    }
    append_character(result, character);
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_space(take_character(rest));) text = rest;
  while (!text.empty()) {
    // The last character starts at the last byte that continues no other.
    std::size_t start = text.size() - 1;
    while (start > 0 && (static_cast<unsigned char>(text[start]) & 0xC0U) == 0x80U) --start;
    std::string_view last = text.substr(start);
    if (!is_space(take_character(last)) || !last.empty()) break;
    text.remove_suffix(text.size() - start);
  }
  return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); !from.empty() && at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

Words split(std::string_view text, char separator) {
  Words parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.emplace_back(text);
  return parts;
}

Words split_at_spaces(std::string_view text) {
  Words words;
  bool inside = false;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const bool space = is_space(character);
    if (!space && !inside) words.emplace_back();
    if (!space) append_character(words.back(), character);
    inside = !space;
  }
  return words;
}

std::string join(const Words& words, std::string_view separator) {
  std::string result;
  for (const std::string& word : words) {
    if (&word != words.data()) result += separator;
    result += word;
  }
  return result;
}

std::string excerpt(std::string_view text, int characters) {
  std::string result;
  while (!text.empty() && characters-- > 0) append_character(result, take_character(text));
  return text.empty() ? result : result + "…";
}

}  // namespace dikkat
