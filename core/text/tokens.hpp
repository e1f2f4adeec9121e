#pragma once

#include <cstdint>

#include "text/unicode.hpp"

namespace dikkat {

// A sentence as tokens, with case and punctuation kept. It splits at spaces. Without any, it splits at commas if they
// part a list of words, and otherwise around each Chinese character.
Words sentence_tokens(std::string_view sentence);

// For typed text, where a stray space does not mean that Chinese is split into words, as one in a link does.
Words with_clauses_split(const Words& tokens);

// zlib's CRC-32, which turns a token into the seed of its vector.
std::uint32_t crc32(std::string_view bytes);

}  // namespace dikkat
