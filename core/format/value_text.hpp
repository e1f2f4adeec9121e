// A value as one piece of text: what is typed in a field, written in a link or passed to --set.
#pragma once

#include "scene/parameter.hpp"

namespace dikkat {

// As a field shows and takes it: `1.5`, `Kedi masaya çıktı`, `1,0;0,1`.
std::string plain_text(const Parameter& parameter, const Value& value);
Value value_from_plain_text(const Parameter& parameter, std::string_view text);
// The same, but a number that people mean in two ways, such as 1,000, is refused. In a link that is 1.
Value value_from_typed_text(const Parameter& parameter, std::string_view text);

// The same, but a list that the plain form would not bring back whole is written as JSON.
std::string value_to_text(const Parameter& parameter, const Value& value);
Value value_from_text(const Parameter& parameter, std::string_view text);

}  // namespace dikkat
