#include "models/architecture.hpp"

#include "base/refusal.hpp"

namespace dikkat {

Architecture architecture_from(const Config& config) {
  const std::string type = config.text("model_type");
  if (type != "gpt2" && type != "llama") throw Refusal("config.json", "model-architecture", {{"got", excerpt(type)}});
  config.require("quantization_config", "");
  Architecture architecture = type == "gpt2" ? gpt2(config) : llama(config);
  architecture.shape.architecture = type;
  return architecture;
}

}  // namespace dikkat
