#include "workspace/presets.hpp"

#include "format/scene.hpp"
#include "scene/lab.hpp"

namespace dikkat {

std::vector<Preset> presets(const Lab& lab, std::string_view language) {
  const Messages messages(language, lab.id);
  std::vector<Preset> result;
  while (const std::string* name = messages.find("presets." + std::to_string(result.size()) + ".name")) {
    Params params(lab);
    apply_json(params, *messages.find("presets." + std::to_string(result.size()) + ".params"));
    result.push_back({*name, std::move(params)});
  }
  return result;
}

}  // namespace dikkat
