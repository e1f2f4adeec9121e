#pragma once

#include "shell.hpp"

namespace dikkat {

// The commands of web/homework, each without its "homework-".
std::string run_homework(Shell& shell, std::string_view command, std::string_view argument);

}  // namespace dikkat
