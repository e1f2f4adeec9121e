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

bool is_utf8(std::string_view text);
bool is_space(char32_t character);
// A Chinese character.
bool is_han(char32_t character);
// A letter, mark or digit.
bool is_word_character(char32_t character);

// NFC, so that "ç" is the same word however it was typed.
std::string composed(std::string_view text);
// In Turkish, I becomes ı and İ becomes i.
std::string lower_case(std::string_view text, bool turkish);

std::string_view trimmed(std::string_view text);
Words split(std::string_view text, char separator);
Words split_at_spaces(std::string_view text);
std::string join(const Words& words, std::string_view separator);
// At most `characters` of `text`, then an ellipsis: for quoting input in a message.
std::string excerpt(std::string_view text, int characters = 40);

}  // namespace dikkat
