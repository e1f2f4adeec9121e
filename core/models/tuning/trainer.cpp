#include "models/tuning/trainer.hpp"

#include <cmath>

#include "math/softmax.hpp"
#include "math/statistics.hpp"

namespace dikkat {

AdapterTrainer::AdapterTrainer(const Decoder& model, const WeightList& list, const Tuning& tuning,
                               std::vector<TrainingText> texts)
    : model_(model),
      tuning_(tuning),
      texts_(std::move(texts)),
      adapter_(list, model.weights, tuning.rank, tuning.seed),
      adam_(adapter_.table().size()) {}

// Only the rows that guess a token of the answer go through the output table, which is most of a small model.
AdapterTrainer::Scored AdapterTrainer::score(const TrainingText& text, bool with_gradient) const {
  // One tape runs through all the layers, whose weights have the same names.
  const auto of_layer = std::make_shared<Weights>(model_.weights.under(""));
  Scored scored{std::make_unique<Pass>([of_layer](const std::string& name) { return (*of_layer)(name); },
                                       PassOptions{.gradients = with_gradient})};
  Named x = model_.embed(*scored.pass, std::span(text.ids).first(text.ids.size() - 1), 0);
  for (int layer = 1; layer <= model_.shape().decoder_layers; ++layer) {
    *of_layer = adapter_.under(layer_prefix("decoder", layer));
    x = model_.architecture.layer(*scored.pass, x, 0);
  }
  scored.last = model_.architecture.final_norm(*scored.pass, x);

  const StoredMatrix& table = model_.weights.unembedding();
  const Matrix logits = table.multiply(scored.last.value.slice_rows(text.prompt - 1, text.answer()));
  Matrix chances = softmax(logits);
  for (int i = 0; i < text.answer(); ++i) {
    const int token = text.ids[text.prompt + i];
    // From the likeliest token, whose chance cannot round to 0.
    const int best = argmax(logits.row(i));
    scored.total += scored.log_chances.emplace_back(logits(i, token) - logits(i, best) + std::log(chances(i, best)));
    chances(i, token) -= 1;
  }
  if (!std::isfinite(scored.total)) throw Refusal("learning_rate", "tuning-overflow");
  if (with_gradient) scored.slope = scaled(table.multiply_transposed(chances), -1);
  return scored;
}

void AdapterTrainer::Scored::backward(float factor) {
  add_scaled(last.gradient.slice_rows(last.value.rows() - slope.rows(), slope.rows()), slope, factor);
  pass->backward();
}

Task<> AdapterTrainer::evaluate() {
  adapter_.weights().gradient.fill(0);
  int tokens = 0;
  for (const TrainingText& text : texts_) tokens += text.answer();
  float loss = 0;
  std::vector<float> totals;
  std::vector<float> by_token;
  const auto scored = [&](int i) {
    Scored one = score(texts_[i], true);
    totals.push_back(one.total);
    by_token.insert(by_token.end(), one.log_chances.begin(), one.log_chances.end());
    return one;
  };
  for (int i = 0; i < count_of(texts_); i += tuning_.by_preference ? 2 : 1) {
    co_yield 0;
    Scored chosen = scored(i);
    if (!tuning_.by_preference) {
      loss -= chosen.total * share(1, tokens);
      chosen.backward(-share(1, tokens));
      continue;
    }
    Scored rejected = scored(i + 1);
    // B starts at zero, so at step 0 the model is its own reference.
    const std::vector<float>& reference = steps_ == 0 ? totals : answer_log_chances_;
    const float margin = kDpoBeta * (chosen.total - reference[i] - (rejected.total - reference[i + 1]));
    const float weight = share(2, count_of(texts_));
    loss += weight * (std::max(-margin, 0.0F) + std::log1p(std::exp(-std::abs(margin))));
    const float pull = weight * kDpoBeta / (1 + std::exp(margin));
    chosen.backward(-pull);
    rejected.backward(pull);
  }
  losses_.push_back(loss);
  answer_log_chances_.insert(answer_log_chances_.end(), totals.begin(), totals.end());
  token_log_chances_ = std::move(by_token);
}

Task<> AdapterTrainer::train_to(int steps) {
  const int first = steps_;
  for (;; ++steps_) {
    const float done = share(steps_ - first, steps - first + 1);
    if (count_of(losses_) == steps_) co_await evaluate().spanning(done, done);
    if (steps_ == steps) co_return;
    adam_.step(adapter_.weights().value, adapter_.weights().gradient, tuning_.learning_rate);
  }
}

Matrix AdapterTrainer::answer_log_chances() const {
  return Matrix::row_vector(answer_log_chances_).reshaped(count_of(losses_), count_of(texts_));
}

}  // namespace dikkat
