// What can be read off a Reading besides its next token. Each is layers × heads.
#pragma once

#include "models/reading.hpp"

namespace dikkat {

// The mean weight over the given (query, key) places.
Matrix habit(const Reading& reading, const DecoderShape& shape, const std::vector<std::pair<int, int>>& places);

// What each head's output adds to the logit of `token` directly, with the final norm's spread held as it is.
Matrix direct_shares(const Reading& reading, const LoadedDecoder& model, int token);

}  // namespace dikkat
