#include "scene/edits.hpp"

#include <algorithm>

namespace dikkat {

int count_gaps(const Matrix& given) {
  int gaps = 0;
  for (int row = 0; row < given.rows(); ++row) gaps += static_cast<int>(std::ranges::count_if(given.row(row), is_gap));
  return gaps;
}

Matrix with_edits(const Matrix& drawn, const Matrix& given) {
  if (given.empty()) return drawn;
  if (count_gaps(given) == 0) return given;
  Matrix edited = drawn.clone();
  for (int row = 0; row < std::min(drawn.rows(), given.rows()); ++row) {
    for (int column = 0; column < std::min(drawn.columns(), given.columns()); ++column) {
      if (!is_gap(given(row, column))) edited(row, column) = given(row, column);
    }
  }
  return edited;
}

}  // namespace dikkat
