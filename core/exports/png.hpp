#pragma once

#include "math/picture.hpp"

namespace dikkat {

// "data:image/png;base64,…". It is not compressed.
std::string png_address(const Picture& picture);

}  // namespace dikkat
