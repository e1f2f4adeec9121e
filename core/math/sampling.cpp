#include "math/sampling.hpp"

#include <algorithm>

#include "math/softmax.hpp"
#include "math/statistics.hpp"

namespace dikkat {

Sampling::Sampling(const Matrix& logits, const SamplingOptions& options)
    : tempered(logits.clone()),
      after_top_k(Matrix::uninitialized(logits.rows(), logits.columns())),
      after_top_p(Matrix::uninitialized(logits.rows(), logits.columns())),
      chances(Matrix::uninitialized(logits.rows(), logits.columns())),
      // A temperature so low that the quotient would overflow is greedy too.
      options_(largest_magnitude(logits) / options.temperature < 1e30F ? options
                                                                       : SamplingOptions{1, 1, options.top_p}) {}

void Sampling::work_out(int row) {
  const auto of_row = [row](const Matrix& stage) { return stage.slice_rows(row, 1); };
  for (float& logit : tempered.row(row)) logit /= options_.temperature;
  of_row(after_top_k).copy_from(of_row(tempered));
  const int words = tempered.columns();
  const bool cuts = options_.top_k > 0 || options_.top_p < 1;
  const std::vector<int> order = cuts ? largest(tempered.row(row), words) : std::vector<int>();
  for (int rank = options_.top_k; options_.top_k > 0 && rank < words; ++rank) {
    const bool tied = tempered(row, order[rank]) == tempered(row, order[options_.top_k - 1]);
    if (!tied || !options_.keep_ties) after_top_k(row, order[rank]) = -kInfinity;
  }

  // A word stays while the likelier ones have not yet reached top-p. The likeliest always stays.
  of_row(after_top_p).copy_from(of_row(after_top_k));
  softmax_into(of_row(chances), of_row(after_top_k));
  if (options_.top_p >= 1) return;
  float before = 0;
  for (const int word : order) {
    if (word != order.front() && before >= options_.top_p) after_top_p(row, word) = -kInfinity;
    before += chances(row, word);
  }
  softmax_into(of_row(chances), of_row(after_top_p));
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
