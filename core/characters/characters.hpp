// All that needs Unicode's tables. A browser has them already, so there web/native/characters.js answers instead.
#pragma once

extern "C" {

// A letter, mark or number.
bool unicode_is_word_character(char32_t character);
// The simple mapping: one character for one.
char32_t unicode_lower_case(char32_t character);
// NFC of valid UTF-8. The caller frees it.
char* unicode_composed(const char* text);
}
