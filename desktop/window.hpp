#pragma once

#include "format/scene.hpp"

namespace dikkat {

// Returns when the window is closed.
void open_window(const Scene& scene);

}  // namespace dikkat
