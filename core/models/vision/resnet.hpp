// ResNet-50 or -101 without its classifier: convolutions, each with BatchNorm in eval mode, and skip connections.
#pragma once

#include "models/plan.hpp"
#include "models/vision/convolution.hpp"

namespace dikkat {

inline constexpr int kResNetChannels = 2048;

struct ResNet {
  std::array<int, 4> blocks;  // in each stage

  // Under `list.theirs`, with timm's names.
  void list_weights(WeightList& list) const;
  // Makes a map 32 times smaller each way. `notes` gets each stage's mean feature, and a few channels of each
  // BatchNorm.
  Task run(const ModelWeights& weights, const Picture& picture, FeatureMap& out, DataFile& notes) const;
};

}  // namespace dikkat
