// A stack of layers, each activation(norm(input · W)) and perhaps its input too, with every intermediate kept.
#pragma once

#include <optional>

#include "math/elementwise.hpp"
#include "math/norms.hpp"
#include "math/product.hpp"
#include "scene/trace.hpp"

namespace dikkat {

class Network {
 public:
  // input: batch × width.
  Network(std::string name, const Matrix& input, int layers, Activation activation, std::optional<NormOptions> norm,
          bool skip);

  // Each is batch × width. Layer 0 is the input.
  Matrix outputs(int layer) const { return at(activations_, layer); }
  Matrix gradients(int layer) const { return at(d_activations_, layer); }

  // The activation's own result, from layer 1 up.
  Matrix activated_at(int layer) const { return changes_.empty() ? outputs(layer) : at(changes_, layer - 1); }

  // From layer 1 up.
  void forward(int layer, const PackedMatrix& weights);
  // Layer 1, with the product of a network that has the same input and weights and has already run it.
  void start_as(const Network& twin);
  // From the last layer down, whose `gradients` the caller fills.
  void backward(int layer, const PackedMatrix& transposed_weights);

  // Adds the intermediates, each named <stage>_<network>. Their rules read "input", "weights" and "upstream".
  void record(Trace& trace) const;

 private:
  Matrix at(const Matrix& stack, int plane) const { return plane_of(stack, plane, batch_); }
  void finish_layer(int layer);
  void record_norm(Trace& trace, const NormOptions& norm) const;

  std::string name_;
  int batch_;
  int layers_;
  Activation activation_;
  std::optional<NormOptions> norm_;
  Matrix activations_;  // layers + 1 planes; the first is the input
  Matrix sums_;         // input · W
  Matrix normalized_;   // `sums_` itself without a norm
  Matrix changes_;      // what each layer adds to its input; empty without skip connections
  Matrix d_activations_;
  Matrix d_sums_;
  NormStatistics statistics_;  // a run for each layer
};

}  // namespace dikkat
