#pragma once

#include "scene/trace.hpp"

namespace dikkat {

// {"lab": ..., "values": {name: nested lists}, "notices": [{"code": ..., "message": ...}]}
std::string trace_to_json(const Trace& trace, std::string_view language = "en");

}  // namespace dikkat
