#pragma once

#include "scene/trace.hpp"

namespace dikkat {

// {"lab": ..., "values": {name: nested lists}, "notices": [{"code": ..., "message": ...}]}
// `outdated` adds the notice that it is an earlier scene's.
std::string trace_to_json(const Trace& trace, std::string_view language = "en", bool outdated = false);

}  // namespace dikkat
