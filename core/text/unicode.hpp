// UTF-8 strings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dikkat {

using Words = std::vector<std::string>;

// Removes the first character from a non-empty `text` and returns it. A malformed byte reads as U+FFFD.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
std::u32string characters_of(std::string_view text);
std::string text_of(std::u32string_view characters);

bool is_utf8(std::string_view text);
bool is_space(char32_t character);
// A Chinese character.
bool is_han(char32_t character);
bool is_letter_or_digit(char32_t character);
// A mark or a joiner, which belongs to the character before it.
bool extends_letter(char32_t character);
// A format character that parts no words, such as a soft hyphen or a mark of direction.
bool is_invisible(char32_t character);

// NFC, so that "ç" is the same word however it was typed.
std::string composed(std::string_view text);
// İ becomes i, and Σ at the end of a word ς. In Turkish, I becomes ı.
std::string lower_case(std::string_view text, bool turkish);

std::string_view trimmed(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
Words split(std::string_view text, char separator);
Words split_at_spaces(std::string_view text);
std::string join(const Words& words, std::string_view separator);
// At most `characters` of `text`, then an ellipsis: for quoting input in a message.
std::string excerpt(std::string_view text, int characters = 40);

}  // namespace dikkat
