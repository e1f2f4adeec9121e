// A tokenizer's pieces are bytes, and may be parts of characters.
#pragma once

#include "text/unicode.hpp"

namespace dikkat {

// "E78C", and back.
std::string hex_of(std::string_view bytes);
std::string bytes_of_hex(std::string_view hex);

// For the screen. A space is ␣ and a new line ↵. A byte that is no whole, visible character is in hexadecimal: ‹E7 8C›.
std::string piece_label(std::string_view bytes);
// The same for pieces that are read as a sentence, where the space before a word goes without saying.
std::string word_label(std::string_view bytes);
// Pieces joined into a text, with only its broken characters in hexadecimal.
std::string joined_pieces(const Words& pieces);

// Whether this piece of a text goes on with the word of the piece before it. WordPiece marks such a piece with ##, and
// the other tokenizers mark the start of a word with a space. A Chinese character may always begin a word.
bool continues_word(const Words& pieces, int at);
// The whole word that this piece is part of.
std::string word_around(const Words& pieces, int at);

}  // namespace dikkat
