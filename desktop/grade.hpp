#pragma once

#include "format/scene.hpp"

namespace dikkat {

// Prints the marks: as a table on a terminal, and otherwise as CSV. Files that could not be marked go to standard
// error. `csv_path` may be empty.
void grade(const Scene& homework, const Words& files, const std::string& csv_path);

}  // namespace dikkat
