#pragma once

#include <string>
#include <string_view>

namespace dikkat {

std::string to_base64(const std::string& bytes);
std::string from_base64(std::string_view text);

}  // namespace dikkat
