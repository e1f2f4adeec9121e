#pragma once

#include "math/matrix.hpp"

namespace dikkat {

// Of each row. Exact where the logarithm of a softmax would be −∞.
Matrix log_softmax(const Matrix& logits);

// A row whose target is this counts for nothing, as padding does.
inline constexpr int kIgnored = -1;

// The mean over rows of −log softmax(logits)[target]. Also sets d_logits = (softmax − one-hot) / rows counted.
float cross_entropy(const Matrix& d_logits, const Matrix& logits, std::span<const int> targets);

}  // namespace dikkat
