#include "math/sampling.hpp"

#include <algorithm>

#include "math/softmax.hpp"
#include "math/statistics.hpp"

namespace dikkat {

Sampling prepare_sampling(const Matrix& logits, const SamplingOptions& options) {
  Sampling stages{.tempered = logits.clone()};
  // A temperature so low that the quotient would overflow is greedy too.
  const bool greedy = !(largest_magnitude(logits) / options.temperature < 1e30F);
  for (float& logit : stages.tempered.flat()) logit /= greedy ? 1 : options.temperature;
  stages.after_top_k = stages.tempered.clone();
  stages.after_top_p = stages.tempered.clone();
  const int words = logits.columns();
  const int top_k = greedy ? 1 : options.top_k;
  for (int row = 0; row < logits.rows() && (top_k > 0 || options.top_p < 1); ++row) {
    const std::vector<int> order = largest(stages.tempered.row(row), words);
    for (int rank = top_k; top_k > 0 && rank < words; ++rank) stages.after_top_k(row, order[rank]) = -kInfinity;

    // A word stays while the likelier ones have not yet reached top-p. The likeliest always stays.
    const Matrix chances = softmax(stages.after_top_k.slice_rows(row, 1));
    float before = 0;
    for (const int word : order) {
      const bool cut = options.top_p < 1 && word != order.front() && before >= options.top_p;
      stages.after_top_p(row, word) = cut ? -kInfinity : stages.after_top_k(row, word);
      before += chances(0, word);
    }
  }
  stages.chances = softmax(stages.after_top_p);
  return stages;
}

Sampler::Sampler(std::span<const float> weights) {
  double total = 0;
  for (const float weight : weights) totals_.push_back(total += weight);
}

int Sampler::draw(Random& random) const {
  const auto chosen = std::ranges::upper_bound(totals_, random.uniform() * totals_.back()) - totals_.begin();
  return std::min(static_cast<int>(chosen), count_of(totals_) - 1);
}

}  // namespace dikkat
