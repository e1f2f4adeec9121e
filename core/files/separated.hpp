// Cells between commas, semicolons, tabs or spaces, or Markdown's bars.
#pragma once

#include <optional>

#include "files/cells.hpp"

namespace dikkat {

struct SeparatedRows {
  CellRows rows;  // all but blank lines, and Markdown's fences and rules
  char separator = ',';
};

// `decimal` is the decimal mark, if the user has named it.
SeparatedRows separated_rows(std::string_view text, const std::string& subject, std::optional<char> decimal);

}  // namespace dikkat
