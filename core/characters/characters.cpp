#include "characters/characters.hpp"

#include <utf8proc.h>

CharacterKind unicode_kind(char32_t character) {
  const utf8proc_category_t category = utf8proc_category(static_cast<int>(character));
  if (category == UTF8PROC_CATEGORY_CF) return CharacterKind::kFormat;
  if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO) return CharacterKind::kOther;
  if (category <= UTF8PROC_CATEGORY_LT) return CharacterKind::kCased;
  if (category == UTF8PROC_CATEGORY_LM) return CharacterKind::kModifierLetter;
  const bool mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
  return mark ? CharacterKind::kMark : CharacterKind::kUncased;
}

char32_t unicode_lower_case(char32_t character) { return utf8proc_tolower(static_cast<int>(character)); }

char* unicode_composed(const char* text) {
  return reinterpret_cast<char*>(utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text)));
}
