#include "models/plan.hpp"

#include <algorithm>

#include "base/refusal.hpp"

namespace dikkat {
namespace {

struct Supported {
  std::string_view architecture;
  Use use;
  ModelPlan (*plan)(const Config&);
};

constexpr auto kSupported = std::to_array<Supported>({{"gpt2", Use::kGeneration, gpt2},
                                                      {"llama", Use::kGeneration, llama},
                                                      {"gpt_neox", Use::kGeneration, gpt_neox},
                                                      {"qwen2", Use::kGeneration, llama},
                                                      {"qwen3", Use::kGeneration, llama},
                                                      {"bert", Use::kEncoding, bert},
                                                      {"distilbert", Use::kEncoding, bert},
                                                      {"roberta", Use::kEncoding, bert},
                                                      {"xlm-roberta", Use::kEncoding, bert},
                                                      {"t5", Use::kEncoding, t5},
                                                      {"detr", Use::kDetection, detr}});

const Supported& supported(const std::string& architecture, std::optional<Use> use = std::nullopt) {
  Words names;
  for (const Supported& one : kSupported) {
    if (one.use != use.value_or(one.use)) continue;
    if (one.architecture == architecture) return one;
    names.emplace_back(one.architecture);
  }
  throw Refusal("config.json", "model-architecture", {{"got", excerpt(architecture)}, {"choices", join(names, ", ")}});
}

}  // namespace

Use use_of(const std::string& architecture) { return supported(architecture).use; }

void check_use(const std::string& architecture, Use use) { supported(architecture, use); }

ModelPlan plan_from(const Config& config) {
  const Supported& found = supported(config.architecture());
  config.require("quantization_config", "");
  return found.plan(config);
}

}  // namespace dikkat
