#pragma once

#include <nlohmann/json.hpp>

namespace dikkat {

using Json = nlohmann::ordered_json;

// Parses within the scene's limits of size and depth. A refusal names `subject`.
Json parse_json(std::string_view text, const std::string& subject);

}  // namespace dikkat
