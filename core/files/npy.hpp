#pragma once

#include <string>

#include "math/matrix.hpp"

namespace dikkat {

// What numpy.save wrote: one list or matrix of floats, integers or booleans. Throws a Refusal of `file`.
Matrix read_npy(const std::string& file, std::string_view bytes);

}  // namespace dikkat
