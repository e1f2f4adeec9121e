// The model that attention replaced: a GRU reads the source into one vector, and another writes from that alone.
#pragma once

#include "labs/translator/model.hpp"

namespace dikkat {

class Rnn : public Model {
 public:
  Rnn(int source_words, int target_words, int width);

  Named logits(Pass& pass, const Batch& batch) const override;
  std::vector<Sentence> translate(const Matrix& weights, const Batch& batch, int longest) const override;
  int numbers_per_word(int length) const override;

 private:
  Named encode(Pass& pass, const Batch& batch) const;

  int width_;
};

}  // namespace dikkat
