#pragma once

#include <nlohmann/json.hpp>

#include "scene/parameter.hpp"

namespace dikkat {

using Json = nlohmann::ordered_json;

// Parses within the scene's limits of size and depth. A refusal names `subject`.
Json parse_json(std::string_view text, const std::string& subject);

Value value_from_json(const Parameter& parameter, const Json& json);
Json value_to_json(const Parameter& parameter, const Value& value);

}  // namespace dikkat
