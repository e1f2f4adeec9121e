#include "characters/characters.hpp"

#include <utf8proc.h>

bool unicode_is_word_character(char32_t character) {
  const utf8proc_category_t kind = utf8proc_category(static_cast<int>(character));
  return kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_NO;
}

char32_t unicode_lower_case(char32_t character) { return utf8proc_tolower(static_cast<int>(character)); }

char* unicode_composed(const char* text) {
  return reinterpret_cast<char*>(utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text)));
}
