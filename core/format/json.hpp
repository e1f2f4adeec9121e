#pragma once

#include "scene/parameter.hpp"
#include "text/json_reader.hpp"

namespace dikkat {

Value value_from_json(const Parameter& parameter, const Json& json);
Json value_to_json(const Parameter& parameter, const Value& value);

}  // namespace dikkat
