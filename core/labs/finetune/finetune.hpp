// The parts of the lab, one for each `topic`.
#pragma once

#include "labs/shared/published.hpp"

namespace dikkat {

inline constexpr const char* kBaseModel = "HuggingFaceTB/SmolLM2-135M";
inline constexpr std::array kModelsBySize{kQuickModel, "EleutherAI/pythia-70m", kBaseModel};

// One line of `pairs`. `rejected` may be empty.
struct AnswerPair {
  std::string question;
  std::string answer;
  std::string rejected;

  std::string line() const;
};

// Throws a Refusal that names a line that cannot be read.
std::vector<AnswerPair> answer_pairs(const Params& params);

// Those that the scene's topic runs.
ModelSet models_for_topic(const Params& params);

// Each returns why it could not add its results, if it could not.
using TopicTask = Task<std::optional<Refusal>>;
TopicTask add_chat_comparison(Trace& trace);
TopicTask add_tuning(Trace& trace);
TopicTask add_tuned_picture(Trace& trace);
TopicTask add_size_comparison(Trace& trace);
TopicTask add_cost_comparison(Trace& trace);

// The scene's tuning, on a question. Without one it is the run that has the results of training.
Run tuned_run(Params params, const std::string& question = {});

}  // namespace dikkat
