// From logits to the chance of each word: temperature, then top-k, then top-p.
#pragma once

#include "math/matrix.hpp"
#include "math/random.hpp"

namespace dikkat {

struct SamplingOptions {
  float temperature = 1;  // 0 is greedy
  int top_k = 0;          // 0 is off
  float top_p = 1;
  bool keep_ties = false;  // a word that ties with the k-th stays too, as in transformers
};

// Each stage has the logits' shape, with −∞ for a word that has been cut.
class Sampling {
 public:
  Sampling(const Matrix& logits, const SamplingOptions& options);
  // Once for each row. A long one takes a while to sort, so the caller may pause between them.
  void work_out(int row);

  Matrix tempered;
  Matrix after_top_k;
  Matrix after_top_p;
  Matrix chances;

 private:
  SamplingOptions options_;
};

// Draws positions in proportion to their weights.
class Sampler {
 public:
  explicit Sampler(std::span<const float> weights);
  int draw(Random& random) const;

 private:
  std::vector<double> totals_;
};

}  // namespace dikkat
