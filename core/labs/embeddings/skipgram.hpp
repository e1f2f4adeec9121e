// Skip-gram with negative sampling: a word's vector is pulled towards the words near it, and pushed from random ones.
#pragma once

#include "labs/shared/training.hpp"
#include "math/sampling.hpp"
#include "text/corpus.hpp"

namespace dikkat {

struct SkipGramOptions {
  std::uint64_t seed = 0;
  int dimensions = 0;
  int window = 0;
  int negatives = 0;
  float learning_rate = 0;
};

class SkipGram {
 public:
  SkipGram(const Corpus& corpus, const SkipGramOptions& options);

  // False if no line has two words.
  bool can_train() const { return !places_.empty(); }
  // One batch of gradient descent. It does nothing more once the vectors have run away.
  void train();

  int step = 0;
  Matrix vectors;  // words × dimensions
  Curve losses;
  std::optional<Divergence> divergence;

 private:
  struct Place {
    int document = 0;
    int position = 0;
  };

  // The loss of calling `word` a neighbour of `centre`, or not one; adds its gradient.
  float compare(int centre, int word, bool neighbour);
  float run_batch();

  SkipGramOptions options_;
  std::vector<std::vector<int>> documents_;
  std::vector<Place> places_;
  Sampler noise_;
  Random random_;
  Matrix contexts_;
  Matrix d_vectors_;
  Matrix d_contexts_;
  float smoothed_loss_ = 0;
};

}  // namespace dikkat
