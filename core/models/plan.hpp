// From a config to a model that answers questions.
#pragma once

#include "library/answer.hpp"
#include "library/question.hpp"
#include "models/config.hpp"
#include "models/tokenizers/tokenizer.hpp"
#include "models/weight_stream.hpp"
#include "scene/task.hpp"

namespace dikkat {

// The most that a config may ask for. They keep every product of sizes within an int.
inline constexpr int kMostModelWidth = 4096;
inline constexpr int kMostModelHidden = 16'384;
inline constexpr int kMostModelVocabulary = 262'144;
inline constexpr int kMostModelPositions = 1 << 24;

// One loaded model, and what it keeps between questions.
class Session {
 public:
  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // It may be abandoned at any pause.
  virtual Task answer(Question question, DataFile& answer) = 0;
};

struct ModelPlan {
  WeightList weights;
  // The tokenizer is null for a model that has none.
  std::function<std::unique_ptr<Session>(ModelWeights, const Tokenizer*)> open;
};

// Both throw a Refusal for an architecture that is not supported, or not for this use.
Use use_of(const std::string& architecture);
void check_use(const std::string& architecture, Use use);
ModelPlan plan_from(const Config& config);

ModelPlan gpt2(const Config& config);
ModelPlan llama(const Config& config);
ModelPlan bert(const Config& config);
ModelPlan t5(const Config& config);
ModelPlan detr(const Config& config);

// For an answer.
Words tokens_of(const Tokenizer& tokenizer, std::span<const int> ids);
Matrix picture_of(const Matrix& wide);

}  // namespace dikkat
