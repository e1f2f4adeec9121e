#pragma once

#include "scene/params.hpp"

namespace dikkat {

// A worked example. Each language has its own, under "presets" in the lab's messages.
struct Preset {
  std::string name;
  Params params;
};

std::vector<Preset> presets(const Lab& lab, std::string_view language);

}  // namespace dikkat
