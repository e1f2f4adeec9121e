#pragma once

#include "files/read_options.hpp"
#include "format/scene.hpp"
#include "own_folder.hpp"

namespace dikkat {

// Returns when the window is closed. `options` hold for every file that is dropped on it.
void open_window(const Scene& scene, const ReadOptions& options, bool on_map, const std::optional<OwnFolder>& own);

}  // namespace dikkat
