// A decoder-only language model: what an architecture has to say for itself.
#pragma once

#include "models/plan.hpp"
#include "nn/pass.hpp"

namespace dikkat {

// Weights of layer i are named "<i>/<name>", counting from 0. The rest are "tokens" (width × vocabulary),
// "positions" if they are learned, "unembedding" unless it is the same as "tokens", and those of the norm "final".
struct Architecture {
  DecoderShape shape;
  // x: n × width, for the tokens from position `first` on. It names the heads' joined output "context", their
  // weights "weights", the projection after them "attention_out", the values "v", and what the MLP sums
  // "neurons".
  std::function<Named(Pass&, const Named& x, int first)> layer;
  std::function<Named(Pass&, const Named& x)> final_norm;
  std::vector<int> end_ids;  // writing stops after any of these
};

inline std::string layer_prefix(int layer) { return std::to_string(layer) + "/"; }

ModelPlan decoder_plan(Architecture architecture, WeightList weights);

}  // namespace dikkat
