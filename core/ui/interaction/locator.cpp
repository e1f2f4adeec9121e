#include "ui/interaction/locator.hpp"

#include "text/numbers.hpp"

namespace dikkat {

void Locator::search(Words path) { path_ = std::move(path); }

bool Locator::offer(std::string_view name, std::string_view part, const Rect& rect) {
  if (found_ || path_.empty() || path_.front() != name) return false;
  if (part != join({path_.begin() + 1, path_.end()}, ".")) return false;
  found_ = rect;
  return true;
}

std::optional<Index> Locator::wanted_cell(const Tensor& tensor, int plane) const {
  if (found_ || path_.empty() || path_.front() != tensor.name) return std::nullopt;
  std::vector<int> indices;
  for (std::size_t i = 1; i < path_.size(); ++i) {
    indices.push_back(static_cast<int>(ImClamp(parse_number(path_[i]).value_or(-1), -1.0, 1e9)));
  }
  const std::optional<Index> index = tensor.index_of(indices);
  return index && index->plane == plane ? index : std::nullopt;
}

}  // namespace dikkat
