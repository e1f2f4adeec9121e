#include "labs/embeddings/skipgram.hpp"

#include <algorithm>
#include <cmath>

#include "math/elementwise.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

constexpr int kPairsPerStep = 64;

// As in word2vec, a word is drawn as noise in proportion to its count to the power of 3/4.
Sampler noise_of(const Corpus& corpus) {
  std::vector<float> weights(corpus.vocabulary.size());
  for (const std::vector<int>& document : corpus.documents) {
    for (const int word : document) ++weights[word];
  }
  for (float& weight : weights) weight = std::pow(weight, 0.75F);
  return Sampler(weights);
}

}  // namespace

SkipGram::SkipGram(const Corpus& corpus, const SkipGramOptions& options)
    : options_(options), documents_(corpus.documents), noise_(noise_of(corpus)), random_(options.seed) {
  for (int document = 0; document < count_of(documents_); ++document) {
    const int length = count_of(documents_[document]);
    for (int position = 0; length > 1 && position < length; ++position) places_.push_back({document, position});
  }
  const int words = corpus.vocabulary.size();
  vectors = scaled(random_.randn(words, options.dimensions), 0.1F);
  contexts_ = Matrix(words, options.dimensions);
  d_vectors_ = contexts_.clone();
  d_contexts_ = contexts_.clone();
  // With the contexts at zero, every guess is an even chance.
  smoothed_loss_ = static_cast<float>(1 + options.negatives) * std::log(2.0F);
  losses.note(0, {smoothed_loss_});
}

float SkipGram::compare(int centre, int word, bool neighbour) {
  const float* vector = &vectors(centre, 0);
  const float* context = &contexts_(word, 0);
  float* d_vector = &d_vectors_(centre, 0);
  float* d_context = &d_contexts_(word, 0);
  float score = 0;
  for (int i = 0; i < options_.dimensions; ++i) score += vector[i] * context[i];
  const float error = 1 / (1 + std::exp(-score)) - (neighbour ? 1.0F : 0.0F);
  for (int i = 0; i < options_.dimensions; ++i) {
    d_vector[i] += error * context[i];
    d_context[i] += error * vector[i];
  }
  // −log sigmoid(±score), written so that it cannot overflow.
  const float margin = neighbour ? score : -score;
  return std::max(-margin, 0.0F) + std::log1p(std::exp(-std::abs(margin)));
}

float SkipGram::run_batch() {
  d_vectors_.fill(0);
  d_contexts_.fill(0);
  float loss = 0;
  for (int pair = 0; pair < kPairsPerStep; ++pair) {
    const Place place = places_[random_.below(count_of(places_))];
    const std::vector<int>& words = documents_[place.document];
    const int first = std::max(0, place.position - options_.window);
    const int last = std::min(count_of(words) - 1, place.position + options_.window);
    int neighbour = first + random_.below(last - first);
    if (neighbour >= place.position) ++neighbour;
    const int centre = words[place.position];
    loss += compare(centre, words[neighbour], true);
    for (int i = 0; i < options_.negatives; ++i) loss += compare(centre, noise_.draw(random_), false);
  }
  return loss / kPairsPerStep;
}

void SkipGram::train() {
  ++step;
  if (divergence || !can_train()) return;
  smoothed_loss_ = std::lerp(smoothed_loss_, run_batch(), 0.1F);
  losses.note(step, {smoothed_loss_});
  add_scaled(vectors, d_vectors_, -options_.learning_rate / kPairsPerStep);
  add_scaled(contexts_, d_contexts_, -options_.learning_rate / kPairsPerStep);
  const float largest = std::max(largest_magnitude(vectors), largest_magnitude(contexts_));
  if (largest > kRunawayWeight) divergence = {step, largest};
}

}  // namespace dikkat
