#include "text/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace dikkat {
namespace {

const utf8proc_uint8_t* bytes(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }

utf8proc_ssize_t length(std::string_view text) { return static_cast<utf8proc_ssize_t>(text.size()); }

utf8proc_category_t category(char32_t character) { return utf8proc_category(static_cast<int>(character)); }

}  // namespace

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = *bytes(text);
  const utf8proc_ssize_t used = character < 0x80 ? 1 : utf8proc_iterate(bytes(text), length(text), &character);
  text.remove_prefix(used > 0 ? used : 1);
  return used > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> encoded{};
  text.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(static_cast<int>(character), encoded.data()));
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t used = utf8proc_iterate(bytes(text), length(text), &character);
    if (used <= 0) return false;
    text.remove_prefix(used);
  }
  return true;
}

bool is_space(char32_t character) {
  const utf8proc_category_t kind = category(character);
  return (character >= '\t' && character <= '\r') || character == U'\uFEFF' ||
         (kind >= UTF8PROC_CATEGORY_ZS && kind <= UTF8PROC_CATEGORY_ZP);
}

bool is_han(char32_t character) {
  return (character >= 0x3400 && character <= 0x9FFF) || (character >= 0x20000 && character <= 0x323AF);
}

bool is_word_character(char32_t character) {
  const utf8proc_category_t kind = category(character);
  return kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_NO;
}

std::string composed(std::string_view text) {
  if (text.empty()) return {};
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes(text), length(text), &result,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

std::string lower_case(std::string_view text, bool turkish) {
  std::string result;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    append_character(result, turkish && character == 'I' ? U'ı' : utf8proc_tolower(static_cast<int>(character)));
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  const char* first = nullptr;
  const char* last = nullptr;
  while (!text.empty()) {
    const char* start = text.data();
    if (is_space(take_character(text))) continue;
    if (first == nullptr) first = start;
    last = text.data();
  }
  return {first, last};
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
