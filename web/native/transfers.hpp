#pragma once

#include "shell.hpp"

namespace dikkat {

// The commands behind web/transfer. Each takes JSON.
std::string run_transfer(Shell& shell, std::string_view command, std::string_view argument);

}  // namespace dikkat
