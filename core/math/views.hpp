// A Matrix as an xtensor, for the sources of core/math. Its headers take seconds to compile, so no other includes it.
#pragma once

#include <array>
#include <xtensor/containers/xadapt.hpp>

#include "math/matrix.hpp"

namespace dikkat {

// The numbers of a contiguous matrix, in any shape that holds as many. Writing to the view writes to the matrix.
template <class... Sizes>
auto view_as(const Matrix& m, Sizes... sizes) {
  const std::span<float> values = m.flat();
  return xt::adapt(values.data(), values.size(), xt::no_ownership(), std::array{static_cast<std::size_t>(sizes)...});
}

inline auto view_of(const Matrix& m) { return view_as(m, m.rows(), m.columns()); }

}  // namespace dikkat
