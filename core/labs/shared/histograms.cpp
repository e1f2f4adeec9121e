#include "labs/shared/histograms.hpp"

#include <cmath>

#include "math/statistics.hpp"
#include "scene/task.hpp"

namespace dikkat {

Tensor& add_histogram(Trace& trace, const std::string& name, const Matrix& samples, int groups, int bins, float low,
                      float high) {
  const Matrix edges(1, bins + 1);
  for (int i = 0; i <= bins; ++i) edges(0, i) = low + (high - low) * share(i, bins);
  trace.add(name + "_edges", edges).as_list({.name = "bin"}).about("edges");

  const Matrix shares(groups, bins);
  const int height = samples.rows() / groups;
  for (int group = 0; group < groups; ++group) {
    histogram(shares.row(group), plane_of(samples, group, height).flat(), low, high);
  }
  const int total = height * samples.columns();
  return trace.add(name, shares)
      .over({.name = ""}, {.name = "bin"})
      .from_zero_to_one()
      .made_by([=](const Trace&, Index at) {
        return number(std::round(double{shares(at.row, at.column)} * total)) / number(total);
      });
}

}  // namespace dikkat
