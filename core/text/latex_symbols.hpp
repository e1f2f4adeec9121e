// The LaTeX commands that take no argument.
#pragma once

#include <string_view>

#include "text/formula.hpp"

namespace dikkat {

// `name` is without its backslash. Null if there is no such symbol.
const Formula* latex_symbol(std::string_view name);

}  // namespace dikkat
