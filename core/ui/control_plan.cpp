#include "ui/control_plan.hpp"

#include <algorithm>

#include "format/scene.hpp"
#include "text/numbers.hpp"

namespace dikkat {

bool has_control(const Params& params, const Parameter& parameter) {
  return !parameter.is_table() && (!parameter.applies || parameter.applies(params));
}

std::vector<const Parameter*> sidebar_controls(const Params& params, const Params& view, const Layout* layout) {
  const auto in_panel = [&](const Parameter& parameter) {
    // A control whose panel the view leaves out moves to the sidebar.
    if (view.words("show").empty() || layout == nullptr) return parameter.place == Place::kInFigure;
    return std::ranges::any_of(
        layout->panels, [&](const Panel& panel) { return std::ranges::count(panel.controls, parameter.name) > 0; });
  };
  std::vector<const Parameter*> controls;
  for (const Parameter& parameter : params.lab().parameters) {
    if (has_control(params, parameter) && !in_panel(parameter) && shows_part(view, "control." + parameter.name))
      controls.push_back(&parameter);
  }
  return controls;
}

std::string control_hint(const Params& params, const Parameter& parameter, const Messages& text) {
  if (parameter.kind == Kind::kSeed)
    return text("param.seed.hint", {{"value", exact_text(params.number(parameter.name))}});
  // The opening examples are Turkish, and a gloss gives their meaning for as long as they stand.
  const std::string* gloss = text.find("param." + parameter.name + ".gloss");
  const Value& opening = parameter.defaults.empty() ? parameter.fallback : parameter.defaults.front();
  if (gloss != nullptr && params.value(parameter.name) == opening) return *gloss;
  return text.optional("param." + parameter.name + ".hint");
}

}  // namespace dikkat
