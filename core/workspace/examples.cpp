#include "workspace/examples.hpp"

#include <algorithm>

#include "format/json.hpp"
#include "format/scene.hpp"
#include "resources.hpp"

namespace dikkat {
namespace {

using ExamplesByLanguage = std::map<std::string, Params, std::less<>>;

const ExamplesByLanguage& examples_of(const Lab& lab) {
  static std::map<std::string, ExamplesByLanguage> by_lab;
  const auto [entry, is_new] = by_lab.try_emplace(lab.id);
  if (!is_new) return entry->second;
  const Json examples = Json::parse(resource("core/labs/" + lab.id + "/guide.json")).value("examples", Json::object());
  for (const auto& [language, params] : examples.items())
    apply_json(entry->second.try_emplace(language, lab).first->second, params.dump());
  return entry->second;
}

}  // namespace

Params example_for(const Lab& lab, std::string_view language) {
  const auto found = examples_of(lab).find(language);
  return found == examples_of(lab).end() ? Params(lab) : found->second;
}

std::string example_language(const Params& scene) {
  for (const auto& [language, example] : examples_of(scene.lab())) {
    const auto is_kept = [&](const Parameter& one) {
      return !example.given(one.name) || scene.same(example, one.name);
    };
    if (std::ranges::all_of(scene.lab().parameters, is_kept)) return language;
  }
  return "";
}

bool is_an_example(const Params& scene) { return scene == example_for(scene.lab(), example_language(scene)); }

}  // namespace dikkat
