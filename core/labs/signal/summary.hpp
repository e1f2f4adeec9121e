// The few numbers per layer that the signal lab plots. Each layer is taken as it is made, while it is still in cache.
#pragma once

#include "math/elementwise.hpp"
#include "scene/trace.hpp"

namespace dikkat {

class Summary {
 public:
  Summary(int layers, Activation activation);

  // Layer 0 is the input. Each matrix is batch × width.
  // `activated` differs from the outputs where a skip connection adds to it.
  void take_outputs(int layer, const Matrix& outputs, const Matrix& activated);
  void take_gradients(int layer, const Matrix& gradients);

  // Adds the curves and histograms, each named <measure>_<network>, after the network's own tensors.
  void record(Trace& trace, const std::string& network) const;

 private:
  Activation activation_;
  Matrix spreads_;           // 1 × (layers + 1)
  Matrix gradient_spreads_;  // 1 × (layers + 1)
  Matrix stuck_counts_;      // 1 × layers
  Matrix shares_;            // layers × bins
};

}  // namespace dikkat
