// What the Transformer and the RNN have in common: named weights, and two ways to run.
#pragma once

#include <map>

#include "labs/translator/dataset.hpp"
#include "nn/pass.hpp"

namespace dikkat {

class Model : public WeightTable {
 public:
  virtual ~Model() = default;

  // (sentences × target length) × target words, by teacher forcing.
  virtual Named logits(Pass& pass, const Batch& batch) const = 0;
  // Greedily, a word at a time, from the sources alone. A result ends before <eos>, or after `longest` words.
  virtual std::vector<Sentence> translate(const Matrix& weights, const Batch& batch, int longest) const = 0;
  // About how many numbers `logits` leaves on a recording tape for each word of sentences this long.
  virtual int numbers_per_word(int length) const = 0;
};

// `next_logits` takes each sentence's last word and its position, and gives sentences × target words.
std::vector<Sentence> decode_greedily(int sentences, int longest,
                                      const std::function<Matrix(const std::vector<int>&, int)>& next_logits);

// Room for any batch of the built-in tasks: 160 MB.
inline constexpr int kMostTapeNumbers = 40'000'000;

// The loss of a batch; its gradient is added to `weights.gradient`, unless that is empty.
// A batch that would leave more than `most_numbers` on the tape is taken a few sentences at a time.
float loss_and_gradient(const Model& model, const Variable& weights, const Batch& batch,
                        int most_numbers = kMostTapeNumbers);

}  // namespace dikkat
