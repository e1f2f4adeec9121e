// Trains an adapter with Adam, on all its examples at each step.
#pragma once

#include "math/adam.hpp"
#include "models/decoder_state.hpp"
#include "models/tuning/adapter.hpp"

namespace dikkat {

struct TrainingText {
  std::vector<int> ids;
  int prompt = 0;  // the first so many carry no loss

  int answer() const { return count_of(ids) - prompt; }
};

class AdapterTrainer {
 public:
  // By preference, the texts come in twos: the chosen answer, and then the rejected one. `model` must outlive it.
  AdapterTrainer(const Decoder& model, const WeightList& list, const Tuning& tuning, std::vector<TrainingText> texts);

  // Goes on to this step, and finds the loss and the gradient there. It may be abandoned at any pause.
  Task<> train_to(int steps);
  int steps() const { return steps_; }

  Adapter& adapter() { return adapter_; }
  const std::vector<TrainingText>& texts() const { return texts_; }
  // 1 × (steps + 1)
  Matrix losses() const { return Matrix::row_vector(losses_); }
  // (steps + 1) × texts: the log probability of each whole answer.
  Matrix answer_log_chances() const;
  // Of each token of each answer, one after another.
  const std::vector<float>& token_log_chances() const { return token_log_chances_; }
  // Of each token of a text's answer, with no gradient kept.
  std::vector<float> log_chances_of(const TrainingText& text) const { return score(text, false).log_chances; }

 private:
  struct Scored {
    std::unique_ptr<Pass> pass;
    Named last;    // the final norm's result
    Matrix slope;  // of the answer's log probability, along the last rows of that
    std::vector<float> log_chances;
    float total = 0;

    // Adds `factor` times the gradient of the answer's log probability to the adapter's.
    void backward(float factor);
  };

  Scored score(const TrainingText& text, bool with_gradient) const;
  Task<> evaluate();

  const Decoder& model_;
  Tuning tuning_;
  std::vector<TrainingText> texts_;
  Adapter adapter_;
  Adam adam_;
  int steps_ = 0;
  std::vector<float> losses_;
  std::vector<float> answer_log_chances_;
  std::vector<float> token_log_chances_;
};

}  // namespace dikkat
