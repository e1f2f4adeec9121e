#include "labs/translator/trainer.hpp"

#include "math/random.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

constexpr int kFirstInterval = 20;
// Kept states, with Adam's two averages, hold at most this many numbers.
constexpr int kMostKeptNumbers = 3'000'000;

bool is_test_step(int step) { return step % (step <= 400 ? kFirstInterval : 5 * kFirstInterval) == 0; }

}  // namespace

std::vector<std::vector<const Pair*>> held_out_batches(const Dataset& data, int size) {
  std::vector<std::vector<const Pair*>> batches;
  for (const Pair& pair : data.held_out) {
    if (batches.empty() || count_of(batches.back()) == size) batches.emplace_back();
    batches.back().push_back(&pair);
  }
  return batches;
}

// Weights are shared, since a step makes new ones. Adam's averages start as zeros, which need not be kept.
Trainer::State Trainer::State::clone() const {
  return {step, weights, adam ? std::optional(adam->clone()) : std::nullopt, losses, accuracies, divergence};
}

Trainer::Trainer(std::shared_ptr<const Model> model, std::shared_ptr<const Dataset> data, const TrainerOptions& options)
    : model_(std::move(model)),
      data_(std::move(data)),
      options_(options),
      state_{0, model_->initial_weights(options.seed)},
      keep_every_(kFirstInterval) {}

// Each step has a stream of its own, so that a kept state needs none.
Batch Trainer::next_batch() const {
  Random random(options_.seed * 1'000'003 + state_.step + 1);
  std::vector<const Pair*> pairs(options_.batch);
  for (const Pair*& pair : pairs) pair = &data_->training[random.below(count_of(data_->training))];
  return Batch(pairs);
}

void Trainer::take_step() {
  reviewed_ = false;
  if (!state_.divergence) {
    const Variable weights{state_.weights.clone(), Matrix(1, model_->size())};
    state_.losses.note(state_.step, {loss_and_gradient(*model_, weights, next_batch())});
    if (!state_.adam) state_.adam.emplace(model_->size());
    state_.adam->step(weights.value, weights.gradient, options_.learning_rate);
    // Adam moves a weight by about the learning rate, whatever its gradient, so a healthy model's stay small.
    const float largest = all_finite(weights.value) ? largest_magnitude(weights.value) : kInfinity;
    if (largest > 40) {
      state_.divergence = {state_.step + 1, largest};
    } else {
      state_.weights = weights.value;
    }
  }
  ++state_.step;
}

Task Trainer::test() {
  if (tested_step_ == state_.step) co_return;
  std::vector<Sentence> results;
  for (const auto& pairs : held_out_batches(*data_, options_.batch)) {
    for (Sentence& result : model_->translate(state_.weights, Batch(pairs), data_->longest_target + 1))
      results.push_back(std::move(result));
    co_yield 0;
  }
  translations_ = std::move(results);
  tested_step_ = state_.step;
}

int Trainer::count_right() const {
  int right = 0;
  for (int i = 0; i < count_of(translations_); ++i) right += translations_[i] == data_->held_out[i].target ? 1 : 0;
  return right;
}

void Trainer::keep_state() {
  if (state_.step % keep_every_ != 0 || kept_.contains(state_.step)) return;
  // Room is made first, so that one state too many is never held.
  if (count_of(kept_) >= std::clamp(kMostKeptNumbers / (3 * model_->size()), 2, 64)) {
    keep_every_ *= 2;
    std::erase_if(kept_, [&](const auto& entry) { return entry.first % keep_every_ != 0; });
  }
  if (state_.step % keep_every_ == 0) kept_.emplace(state_.step, state_.clone());
}

void Trainer::set_learning_rate(float rate) {
  if (std::exchange(options_.learning_rate, rate) == rate) return;
  kept_.erase(kept_.upper_bound(0), kept_.end());
  keep_every_ = kFirstInterval;
  if (tested_step_ > 0) tested_step_ = -1;
  if (state_.step == 0) return;
  state_ = kept_.at(0).clone();
  reviewed_ = true;
}

Task Trainer::train_to(int steps) {
  if (const auto after = kept_.upper_bound(steps); after != kept_.begin()) {
    const State& nearest = std::prev(after)->second;
    if (state_.step > steps || nearest.step > state_.step) {
      state_ = nearest.clone();
      reviewed_ = true;
    }
  }
  for (const int first = state_.step;; take_step()) {
    const float done = share(state_.step - first, steps - first + 1);
    const bool due = !reviewed_ && is_test_step(state_.step) && !data_->held_out.empty();
    if (due || state_.step == steps) {
      for (Task testing = test(); testing.resume();) co_yield done;
    }
    if (due) state_.accuracies.note(state_.step, {share(count_right(), count_of(translations_))});
    reviewed_ = true;
    keep_state();
    if (state_.step == steps) break;
    co_yield done;
  }
}

}  // namespace dikkat
