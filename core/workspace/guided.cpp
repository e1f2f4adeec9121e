// The part of Workspace that follows the guide.
#include <algorithm>

#include "labs/registry.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

const std::vector<GuideStep>& Workspace::guide_of(const Lab& of) const {
  const Desk& desk = desks_[lab_index(of)];
  if (desk.guide.empty()) desk.guide = read_guide(of, desk.view.text("guide"));
  return desk.guide;
}

int Workspace::step_number() const {
  return view().integer("step") == 0 ? 0 : std::min(view().integer("step"), count_of(guide()));
}

const GuideStep* Workspace::step() const { return step_number() == 0 ? nullptr : &guide()[step_number() - 1]; }

void Workspace::go_to_step(int number) {
  set_view("step", static_cast<double>(number));
  if (const GuideStep* next = step(); next != nullptr && next->params) replace(*next->params);
  before_edit_ = nullptr;
}

std::string Workspace::exercise_id(const Lab& lab, const GuideStep& step) { return lab.id + "/" + step.id; }

Words Workspace::exercises(const Lab& of) const {
  Words ids;
  for (const GuideStep& one : guide_of(of)) {
    if (one.is_exercise()) ids.push_back(exercise_id(of, one));
  }
  return ids;
}

void Workspace::mark_solved(const std::string& id) {
  if (solved_.insert(id).second) ++revision_;
}

void Workspace::review_exercise() {
  const GuideStep* current = step();
  if (current != nullptr && up_to_date() && current->is_solved_by(*trace_, params()))
    mark_solved(exercise_id(lab(), *current));
}

}  // namespace dikkat
