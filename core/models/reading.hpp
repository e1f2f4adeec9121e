// A decoder's reading of one text. Since no token sees a later one, all that is kept of a token stays true while the
// text grows, or changes after it.
#pragma once

#include <set>

#include "models/architecture.hpp"
#include "scene/task.hpp"

namespace dikkat {

struct LoadedDecoder {
  Architecture architecture;
  ModelWeights weights;

  const DecoderShape& shape() const { return architecture.shape; }
  const StoredMatrix& unembedding() const { return weights.unembedding(); }
  // The stream before the first layer, for the tokens from position `first` on.
  Named embed(Pass& pass, std::span<const int> ids, int first) const;
  // n × width -> n × vocabulary. Throws a Refusal if any is not finite.
  Matrix logits(const Matrix& streams) const;
};

// (layer, head), from 0.
using Heads = std::set<std::pair<int, int>>;

class Reading {
 public:
  Reading(const LoadedDecoder& model, Heads silenced);

  // Computes the tokens that differ from those read so far. It may be abandoned at any pause.
  Task read(std::vector<int> ids);

  const Heads& silenced() const { return silenced_; }
  int length() const { return count_of(tokens_); }
  // n × width, after `layers` layers.
  Matrix stream(int layers) const;
  // (heads × n) × n
  Matrix attention(int layer) const;
  float attention(int layer, int head, int query, int key) const;
  // n × kPictureColumns at most: the first of the MLP's neurons.
  Matrix neurons(int layer) const;
  // n × (key heads × head width), as the cache holds them.
  KeysAndValues cached(int layer) const;
  // Of the last token. streams: (layers + 1) × width; contexts: layers × (heads × head width).
  const Matrix& last_streams() const { return tokens_.back().streams; }
  const Matrix& last_contexts() const { return tokens_.back().contexts; }
  // 1 × vocabulary
  Matrix logits();
  // layers × vocabulary: what the last token's stream would say after each layer.
  Matrix lens();
  // Zeroes the context of this layer's silenced heads.
  void silence(int layer, const Operation& operation, Matrix& result) const;

 private:
  struct Token {
    int id = 0;
    Matrix streams;
    Matrix contexts;
    Matrix neurons;    // layers × kPictureColumns
    Matrix attention;  // (layers × heads) × (its position + 1)
  };

  Token blank_token(int id, int position) const;
  Matrix run_layer(int layer, const Matrix& x, std::span<Token> fresh);
  Matrix rows_of(Matrix Token::* part, int row) const;

  const LoadedDecoder& model_;
  Heads silenced_;
  std::vector<Token> tokens_;
  std::vector<KvCache> caches_;  // one for each layer
  Matrix logits_;                // empty until asked for
  Matrix lens_;
};

}  // namespace dikkat
