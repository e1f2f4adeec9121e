// The LaTeX that teachers type into a lesson. docs/guides.md lists what is understood.
#pragma once

#include <string_view>

#include "text/formula.hpp"

namespace dikkat {

// What stands between two $ signs, as a row. Throws a Refusal that names what is unknown, missing or not closed.
Formula parse_latex(std::string_view maths);

// The bytes of the command that `text` starts with, and of its arguments in braces. 0 if it starts with none.
std::size_t latex_command_length(std::string_view text);

}  // namespace dikkat
