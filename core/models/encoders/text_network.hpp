// A model that reads a whole text at once, and may write another.
#pragma once

#include "models/journal.hpp"

namespace dikkat {

// Its token table is "tokens", width × vocabulary. Streams are n × width.
struct TextNetwork {
  DecoderShape shape;  // with the encoder's layers
  std::function<Matrix(const ModelWeights&, std::span<const int> ids)> embed;
  std::function<Matrix(Journal&, int layer, const Matrix& x)> encode;
  // What the encoder hands on; without it, its last stream.
  std::function<Matrix(const ModelWeights&, const Matrix& x)> finish_encoding;
  // n × vocabulary, from the last stream of all. A model may have none.
  std::function<Matrix(const ModelWeights&, const Matrix& x)> logits;

  // The rest are for one with a decoder.
  int decoder_layers = 0;
  int start_id = 0;
  int end_id = 0;
  // For the tokens from position `first` on.
  std::function<Matrix(Journal&, int layer, const Matrix& x, int first, const Matrix& memory)> decode;
  // heads × (2 × reach + 1): what is added to a score, by the key's position minus the query's.
  std::function<Matrix(const ModelWeights&, const std::string& part, int reach)> distance_bias;
};

ModelPlan text_plan(TextNetwork network, WeightList weights);

}  // namespace dikkat
