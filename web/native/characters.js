// The functions of core/characters/characters.hpp, from the browser's own tables.

addToLibrary({
  // In the order of CharacterKind, after kOther.
  unicode_kind: (character) => {
    const text = String.fromCodePoint(character);
    return 1 + [/\p{LC}/u, /\p{Lm}/u, /[\p{Lo}\p{N}]/u, /\p{M}/u, /\p{Cf}/u].findIndex((kind) => kind.test(text));
  },

  unicode_lower_case: (character) => String.fromCodePoint(character).toLowerCase().codePointAt(0),

  unicode_composed__deps: ['$UTF8ToString', '$stringToNewUTF8'],
  unicode_composed: (text) => stringToNewUTF8(UTF8ToString(text).normalize()),
});
