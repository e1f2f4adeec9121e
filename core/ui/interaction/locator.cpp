#include "ui/interaction/locator.hpp"

#include "text/numbers.hpp"

namespace dikkat {

void Locator::search(Words path, bool for_guide) {
  path_ = std::move(path);
  for_guide_ = for_guide;
  revealing = true;
}

void Locator::search(const Cell& cell) {
  search({cell.tensor, std::to_string(cell.at.plane), std::to_string(cell.at.row), std::to_string(cell.at.column)});
}

bool Locator::wants(std::string_view name, std::string_view part) const {
  return !found_ && !path_.empty() && path_.front() == name && part == join({path_.begin() + 1, path_.end()}, ".");
}

std::optional<Index> Locator::wanted_cell(const Tensor& tensor, int plane) const {
  if (found_ || path_.empty() || path_.front() != tensor.name) return std::nullopt;
  const std::optional<Index> index = tensor.index_of(parse_indices(std::span(path_).subspan(1)));
  return index && index->plane == plane ? index : std::nullopt;
}

void Locator::answer(const Rect& rect) {
  found_ = rect;
  viewing_ = imgui::current_viewing();
}

bool Locator::is_in_sight() const {
  if (!found_) return false;
  const Rect inner = inset(*found_, 1);
  return viewing_.clip.contains(inner) && !imgui::is_covered(viewing_.window, inner);
}

}  // namespace dikkat
