#include "workspace/session/asked_value.hpp"

#include <cmath>

#include "workspace/guide/reference.hpp"

namespace dikkat {

bool AskedValue::hides(const Tensor& of, Index at) const {
  if (tensor.empty() || of.at(at) != value) return false;
  // In other tensors, two kinds of equal cell stay visible: whole numbers, which are often equal by chance, and
  // inputs, which the learner needs to work out the answer.
  return of.name == tensor || (value != std::floor(value) && !of.is_input());
}

AskedValue asked_value(const LearnerSession& session) {
  const GuideStep* step = session.lesson.step();
  const Trace* trace = session.workspace.trace();
  if (step == nullptr || trace == nullptr || !step->question || step->question->answer.empty()) return {};
  if (session.progress.is_solved(*step) || session.progress.is_finished(*step) ||
      !shows_part(session.workspace.view(), "guide"))
    return {};
  const std::string& reference = step->question->answer;
  const std::string name = reference.substr(0, reference.find('.'));
  const ReferenceValue found = look_up_reference(reference, *trace, session.workspace.params());
  if (!trace->has(name) || !std::holds_alternative<double>(found)) return {};
  return {name, static_cast<float>(std::get<double>(found))};
}

}  // namespace dikkat
