// The functions of core/characters/characters.hpp, from the browser's own tables.

addToLibrary({
  unicode_is_word_character: (character) => /[\p{L}\p{M}\p{N}]/u.test(String.fromCodePoint(character)),

  unicode_lower_case: (character) => String.fromCodePoint(character).toLowerCase().codePointAt(0),

  unicode_composed__deps: ['$UTF8ToString', '$stringToNewUTF8'],
  unicode_composed: (text) => stringToNewUTF8(UTF8ToString(text).normalize()),
});
