// Solves a lesson's exercise through the workspace.
#pragma once

#include "text/numbers.hpp"
#include "workspace/reference.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

// As the page would show it.
inline std::string number_named(Workspace& workspace, const std::string& name) {
  const Found found = look_up_reference(name, workspace.finish(), workspace.params());
  return std::holds_alternative<double>(found) ? fixed_text(std::get<double>(found)) : name;
}

// As its hint says.
inline void solve(Workspace& workspace) {
  const GuideStep& step = *workspace.step();
  workspace.replace(step.solution.value_or(workspace.params()));
  workspace.finish();
  if (const std::optional<Quiz>& quiz = step.question)
    workspace.answer(quiz->choices > 0 ? std::to_string(quiz->right) : number_named(workspace, quiz->answer));
}

}  // namespace dikkat
