#include "workspace/course.hpp"

#include <algorithm>

#include "labs/registry.hpp"

namespace dikkat {

std::vector<Chapter> chapters() {
  std::vector<Chapter> all;
  for (const Lab& lab : labs()) {
    if (all.empty() || all.back().id != lab.chapter) all.push_back({lab.chapter});
    all.back().labs.push_back(&lab);
  }
  return all;
}

Progress progress_in(const Workspace& workspace, const Lab& lab) {
  // A first visit need not read every guide.
  if (workspace.solved().empty()) return {};
  const Words exercises = workspace.exercises(lab);
  const auto solved =
      std::ranges::count_if(exercises, [&](const std::string& id) { return workspace.solved().contains(id); });
  return {static_cast<int>(solved), count_of(exercises)};
}

const Lab& lab_to_go_on_with(const Workspace& workspace) {
  const auto found =
      std::ranges::find_if(labs(), [&](const Lab& lab) { return !progress_in(workspace, lab).is_done(); });
  return found == labs().end() ? labs().front() : *found;
}

std::string start_label(const Workspace& workspace, std::string_view language) {
  const Messages text(language, lab_to_go_on_with(workspace).id);
  return lab_index(lab_to_go_on_with(workspace)) == 0 ? text("map.start")
                                                      : text("map.continue", {{"lab", text("name")}});
}

}  // namespace dikkat
