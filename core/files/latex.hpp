// A matrix, array or tabular environment of LaTeX.
#pragma once

#include "files/cells.hpp"

namespace dikkat {

bool is_latex(std::string_view text);
CellRows latex_rows(std::string_view text, const std::string& subject);

}  // namespace dikkat
