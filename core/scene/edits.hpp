// A learner's edits of a matrix that the lab draws: the same matrix, with a gap in every cell that is left as drawn.
// The seed and the scale go on acting on the gaps.
#pragma once

#include <cmath>

#include "math/matrix.hpp"

namespace dikkat {

// No parameter can hold a NaN otherwise.
inline constexpr float kGap = std::numeric_limits<float>::quiet_NaN();
inline bool is_gap(float entry) { return std::isnan(entry); }

int count_gaps(const Matrix& given);

// `drawn` with the edits that fall inside it. A `given` matrix without gaps replaces it, and an empty one leaves it.
Matrix with_edits(const Matrix& drawn, const Matrix& given);

}  // namespace dikkat
