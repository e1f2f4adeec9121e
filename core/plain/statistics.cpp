#include <xtensor/core/xmath.hpp>
#include <xtensor/generators/xbuilder.hpp>
#include <xtensor/misc/xmanipulation.hpp>

#include "plain/plain.hpp"

namespace dikkat::plain {

// The axis stays, with length 1, so that the result lines up with x. −1 is the last.
Array sum_along(const Array& x, int axis) {
  // In xtensor 0.27 a lazy reducer reads out of bounds when it is broadcast, so this one is worked out at once.
  return xt::sum(x, {axis < 0 ? x.dimension() - 1 : axis}, xt::keep_dims | xt::evaluation_strategy::immediate);
}

Array mean_along(const Array& x, int axis) { return sum_along(x, axis) / static_cast<double>(x.shape(axis)); }

// Of all the numbers, with n − 1.
double standard_deviation(const Array& x) {
  const Array centred = x - xt::mean(x)();
  return std::sqrt(xt::sum(centred * centred)() / static_cast<double>(x.size() - 1));
}

// rows × rows: the dot products of the rows, once each has length 1.
Array cosines(const Array& rows) {
  const Array unit = rows / xt::sqrt(sum_along(rows * rows, 1));
  return matmul(unit, transposed(unit));
}

// x: n × 1 -> 1 × bins, the share in each. The end bins also take what lies beyond them.
Array histogram(const Array& x, double low, double high, int bins) {
  const Array bin = xt::clip(xt::floor((x - low) / (high - low) * bins), 0, bins - 1);
  return mean_along(xt::where(xt::equal(bin, xt::arange<double>(bins)), 1.0, 0.0), 0);
}

}  // namespace dikkat::plain
