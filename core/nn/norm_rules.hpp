// The arithmetic of BatchNorm and LayerNorm, cell by cell. Statistics are traced as one row per plane.
#pragma once

#include "math/norms.hpp"
#include "scene/trace.hpp"

namespace dikkat {

struct NormNames {
  std::string x, mean, spread;
};

// The statistic that cell `at` of x is normalised with.
inline Index norm_group(Index at, const NormOptions& norm) { return {at.plane, 0, norm.per_row ? at.row : at.column}; }

// The i-th of the cells that are normalised together with cell `at` of x.
inline Index norm_peer(Index at, int i, const NormOptions& norm) {
  (norm.per_row ? at.column : at.row) = i;
  return at;
}

namespace rule {

Rule mean(const NormNames& names, const NormOptions& norm);
Rule variance(const NormNames& names, const NormOptions& norm);
Rule spread(const NormNames& names, const NormOptions& norm);
Rule normalized(const NormNames& names, const NormOptions& norm);

}  // namespace rule
}  // namespace dikkat
