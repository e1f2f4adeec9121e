#pragma once

#include <cstdint>

#include "text/unicode.hpp"

namespace dikkat {

// A typed sentence as tokens, with case and punctuation kept. It splits at spaces; a sentence without any splits
// at commas, or failing that around each Chinese character.
Words sentence_tokens(std::string_view sentence);

// zlib's CRC-32, which turns a token into the seed of its vector.
std::uint32_t crc32(std::string_view bytes);

}  // namespace dikkat
