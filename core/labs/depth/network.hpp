// A stack of layers that tells two classes apart. BatchNorm and skip connections are chosen at each pass, so that all
// four kinds can start from one row of weights.
#pragma once

#include "nn/pass.hpp"

namespace dikkat {

// In the order of the `network` parameter's choices.
inline constexpr std::array kDepthKinds{"plain", "batchnorm", "residual", "both"};

struct DeepKind {
  bool batch_norm = false;
  bool skip = false;

  static DeepKind at(int index) { return {index % 2 == 1, index >= 2}; }
};

class DeepNetwork : public WeightTable {
 public:
  DeepNetwork(int layers, int width, float init_std, Activation activation);

  int layers() const { return layers_; }
  int width() const { return width_; }
  // points: n × 2; the result is n × 1. `statistics` has an entry for each layer, as Pass::batch_norm takes them.
  Named logits(Pass& pass, DeepKind kind, const Matrix& points, std::span<NormStatistics> statistics) const;

 private:
  int layers_;
  int width_;
  Activation activation_;
};

// One of the four, as it learns by SGD with momentum.
struct Learner {
  Matrix weights;
  Matrix velocity;
  std::vector<NormStatistics> running;  // BatchNorm's, for each layer

  explicit Learner(const DeepNetwork& network, std::uint64_t seed);

  struct Lesson {
    float loss = 0;
    Matrix gradient;
    std::vector<NormStatistics> statistics;  // of the batch
    int batch = 0;
  };
  // batch: n × 3, with the class last.
  Lesson study(const DeepNetwork& network, DeepKind kind, const Matrix& batch) const;
  // The matrices are new ones, so a copy of a Learner never changes.
  Learner after(const Lesson& lesson, float learning_rate, float momentum) const;
  // In eval mode. points: n × 2 or more.
  Matrix judge(const DeepNetwork& network, DeepKind kind, const Matrix& points) const;
};

// "layer1", for 0.
inline std::string deep_layer(int layer) { return "layer" + std::to_string(layer + 1); }

}  // namespace dikkat
