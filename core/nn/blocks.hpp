#pragma once

#include "nn/pass.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// How the blocks of a pass are wired, read from what each operation took as input. `prefix` goes before every name.
std::vector<PassBlock> blocks_of(const std::vector<Record>& records, const std::string& prefix);

}  // namespace dikkat
