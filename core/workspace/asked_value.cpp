#include "workspace/asked_value.hpp"

#include <cmath>

#include "workspace/reference.hpp"

namespace dikkat {

bool AskedValue::hides(const Tensor& of, Index at) const {
  if (tensor.empty() || of.at(at) != value) return false;
  // Elsewhere, a whole number is equal by chance, and an input is what the answer is worked out from.
  return of.name == tensor || (value != std::floor(value) && !of.is_input());
}

AskedValue asked_value(const Workspace& workspace) {
  const GuideStep* step = workspace.step();
  const Trace* trace = workspace.trace();
  if (step == nullptr || trace == nullptr || !step->question || step->question->choices > 0) return {};
  if (workspace.is_solved(*step) || workspace.is_finished(*step) || !shows_part(workspace.view(), "guide")) return {};
  const std::string& reference = step->question->answer;
  const std::string name = reference.substr(0, reference.find('.'));
  const Found found = look_up_reference(reference, *trace, workspace.params());
  if (!trace->has(name) || !std::holds_alternative<double>(found)) return {};
  return {name, static_cast<float>(std::get<double>(found))};
}

}  // namespace dikkat
