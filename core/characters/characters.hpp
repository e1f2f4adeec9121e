// All that needs Unicode's tables. A browser has them already, so there web/native/characters.js answers instead.
#pragma once

// Unicode's general categories, grouped as words and case need them.
enum class CharacterKind {
  kOther,
  kCased,           // Lu, Ll, Lt
  kModifierLetter,  // Lm
  kUncased,         // Lo, and every number
  kMark,
  kFormat,  // Cf: joiners, the soft hyphen, marks of direction
};

extern "C" {

CharacterKind unicode_kind(char32_t character);
// The simple mapping: one character for one.
char32_t unicode_lower_case(char32_t character);
// NFC of valid UTF-8. The caller frees it.
char* unicode_composed(const char* text);
}
