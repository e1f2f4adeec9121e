// Answers the requests whose run has a tuning. docs/models.md lists the tensors that only those have.
#pragma once

#include "models/tuning/trainer.hpp"

namespace dikkat {

class TunedModel {
 public:
  // All three must outlive it. The plan must be a decoder's.
  TunedModel(const ModelPlan& plan, Session& base, const Tokenizer& tokenizer);

  // It may be abandoned at any pause.
  Task<Tensors> fetch(Request request);

 private:
  // Goes on from the last tuning, if that was the same but for having fewer steps.
  Task<> tune(Run run);
  Task<TrainingText> training_text(Run untuned, std::string prompt, std::string answer);
  // A session on the weights as they now stand.
  Session& tuned();
  Task<TensorData> write_answers(Run run);
  // Nothing if the name is not that of a result of training.
  std::optional<TensorData> read_training(const std::string& name);

  const ModelPlan& plan_;
  Session& base_;
  const Tokenizer& tokenizer_;
  Decoder model_;
  std::string key_;  // of the trainer's tuning, without its steps
  std::unique_ptr<AdapterTrainer> trainer_;
  std::unique_ptr<Session> tuned_;
  int tuned_at_ = 0;  // the step
};

}  // namespace dikkat
