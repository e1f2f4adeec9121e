// A matrix in square brackets, as Python, NumPy, PyTorch and MATLAB print it or take it in source code.
#pragma once

#include "files/cells.hpp"

namespace dikkat {

// `[[1, 2]]`, `x = np.array([…])` and `[1 2; 3 4]` are; the token `[CLS]` and the title `Table [1]` are not.
bool is_printed(std::string_view text);
CellRows printed_rows(std::string_view text, const std::string& subject);

}  // namespace dikkat
