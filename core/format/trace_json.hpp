#pragma once

#include "scene/trace.hpp"

namespace dikkat {

// [[1, 2], [3, 4]], in the published shape.
std::string nested_lists(const Tensor& tensor, std::string (*number)(float), std::string_view separator);

// {"lab": ..., "values": {name: nested lists}, "notices": [{"code": ..., "message": ...}]}
std::string trace_to_json(const Trace& trace, std::string_view language = "en");

}  // namespace dikkat
