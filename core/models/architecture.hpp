// A decoder-only language model: what an architecture has to say for itself.
#pragma once

#include "library/decoder_shape.hpp"
#include "models/config.hpp"
#include "models/weight_stream.hpp"
#include "nn/pass.hpp"

namespace dikkat {

// The most that a config may ask for. They keep every product of sizes within an int.
inline constexpr int kMostModelWidth = 4096;
inline constexpr int kMostModelHidden = 16'384;
inline constexpr int kMostModelVocabulary = 262'144;
inline constexpr int kMostModelPositions = 1 << 24;

// Weights of layer i are named "<i>/<name>", counting from 0. The rest are "tokens" (width × vocabulary),
// "positions" if they are learned, "unembedding" unless it is tied to "tokens", and those of the norm "final".
struct Architecture {
  DecoderShape shape;
  std::string file_prefix;
  std::vector<WeightSource> sources;
  // x: n × width, for the tokens from position `first` on. It names the heads' joined output "context", their
  // weights "weights", the projection after them "attention_out", the values "v", and what the MLP sums
  // "neurons".
  std::function<Named(Pass&, const Named& x, int first)> layer;
  std::function<Named(Pass&, const Named& x)> final_norm;
};

inline std::string layer_prefix(int layer) { return std::to_string(layer) + "/"; }

// Throws a Refusal for another architecture.
Architecture architecture_from(const Config& config);
Architecture gpt2(const Config& config);
Architecture llama(const Config& config);

}  // namespace dikkat
