// What a model's config says: which weights to load, and how to run them.
#pragma once

#include "models/config.hpp"
#include "models/session.hpp"

namespace dikkat {

// The most that a config may ask for. They keep every product of sizes within an int.
inline constexpr int kMostModelWidth = 4096;
inline constexpr int kMostModelHidden = 16'384;
inline constexpr int kMostModelVocabulary = 262'144;
inline constexpr int kMostModelPositions = 1 << 24;

// What has been read from a model's files.
struct LoadedFiles {
  ModelWeights weights;
  const Tokenizer* tokenizer = nullptr;        // null for a model that has none
  std::map<std::string, std::string> pooling;  // the text of those of `pooling_files` that the model has
};

struct Architecture;

struct ModelPlan {
  ModelShape shape;
  WeightList weights;
  std::function<std::unique_ptr<Session>(LoadedFiles)> open;
  std::shared_ptr<const Architecture> decoder;  // only of a decoder-only model, which can be tuned
};

// Both throw a Refusal for an architecture that is not supported, or not for this use.
Use use_of(const std::string& architecture);
void check_use(const std::string& architecture, Use use);
ModelPlan plan_from(const Config& config);

ModelPlan gpt2(const Config& config);
ModelPlan gpt_neox(const Config& config);
ModelPlan llama(const Config& config);
ModelPlan bert(const Config& config);
ModelPlan t5(const Config& config);
ModelPlan detr(const Config& config);

}  // namespace dikkat
