#pragma once

#include "format/scene.hpp"

namespace dikkat {

// `source` is a file, "-" for standard input, a link, or empty for the default scene.
// Each setting is NAME=VALUE or NAME=@FILE. Throws a Refusal.
Scene read_scene(const std::string& source, const Words& settings);

}  // namespace dikkat
