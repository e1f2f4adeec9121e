// The encoder-decoder of "Attention Is All You Need", with LayerNorm after each residual.
#pragma once

#include "labs/translator/pass.hpp"

namespace dikkat {

struct TransformerShape {
  int source_words = 0;
  int target_words = 0;
  int width = 0;
  int heads = 0;
  int depth = 0;
  bool positions = true;
  bool causal = true;  // in training; decoding cannot see the future in any case
};

class Transformer : public Model {
 public:
  explicit Transformer(const TransformerShape& shape);

  Variable logits(Tape& tape, const Variable& weights, const Batch& batch) const override;
  // The encoder runs once, and each word's keys and values are kept for the words after it.
  std::vector<Sentence> translate(const Matrix& weights, const Batch& batch, int longest) const override;
  int numbers_per_word(int length) const override;

  // The whole target at once. The pass's last attention is the last block's cross-attention.
  Named forward(Pass& pass, const Batch& batch, bool causal) const;

 private:
  struct KeysAndValues {
    Named k;
    Named v;
  };

  void add_attention(const std::string& name);
  void add_feed_forward(const std::string& name);
  void add_norm(const std::string& name);

  Named encode(Pass& pass, const Batch& batch) const;
  static KeysAndValues keys_and_values(Pass& pass, const std::string& name, const Named& x);
  Named attend_to(Pass& pass, const std::string& name, const Named& x, const KeysAndValues& memory,
                  const SentenceBatch& batch) const;
  static Named feed_forward(Pass& pass, const std::string& name, const Named& x);

  TransformerShape shape_;
  Matrix positions_;
};

// "encoder1", "decoder2"
inline std::string block_name(const std::string& side, int block) { return side + std::to_string(block + 1); }

}  // namespace dikkat
