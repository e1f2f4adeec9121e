#include "labs/shared/own_model.hpp"

#include "labs/registry.hpp"
#include "library/recordings.hpp"

namespace dikkat {

const Lab& lab_for(Use use) {
  return find_lab(use == Use::kGeneration ? "gpt" : (use == Use::kDetection ? "detr" : "model"));
}

std::vector<std::pair<std::string, Value>> settings_for(const OwnModel& model, const Params& before) {
  std::vector<std::pair<std::string, Value>> settings{{"model", model.name}};
  if (model.use == Use::kEncoding) settings.emplace_back("kind", std::string("encoder"));
  if (model.text.empty()) return settings;
  const char* name = model.use == Use::kGeneration ? "prompt" : "text";
  const Run run{before.text("model"), model.use, TextInput{before.text(name)}};
  if (!before.given(name) || is_recorded(run, {"ids"})) settings.emplace_back(name, model.text);
  return settings;
}

}  // namespace dikkat
