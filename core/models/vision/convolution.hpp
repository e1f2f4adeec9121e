// A convolution as a matrix product: the window round each place of the map, times the filters.
#pragma once

#include "models/stored_matrix.hpp"

namespace dikkat {

struct FeatureMap {
  int height = 0;
  int width = 0;
  Matrix values;  // (height × width) × channels

  // An uninitialised map of the size that this window makes from this one.
  FeatureMap after(Window window, int channels) const;
};

// Writes into `out`, which has a row for each place of the result. filters: (side × side × channels) × filters, where
// the filters fill whole panels.
void convolve(MatrixRef out, const FeatureMap& in, const StoredMatrix& filters, Window window,
              const Epilogue& epilogue);

// Max pooling.
FeatureMap pooled(const FeatureMap& in, Window window);

}  // namespace dikkat
