// The part of Workspace that keeps what was tried and solved, and by whom.
#include "workspace/workspace.hpp"

namespace dikkat {
namespace {

constexpr int kLongestName = 100;

}  // namespace

void Workspace::mark_solved(const std::string& id) {
  if (solved_.insert(id).second) ++revision_;
}

void Workspace::keep_attempt(const std::string& id, Attempt attempt) {
  const auto kept = attempts_.find(id);
  if (kept != attempts_.end() && kept->second.answer == attempt.answer && kept->second.scene == attempt.scene) return;
  attempts_[id] = std::move(attempt);
  ++revision_;
}

void Workspace::review_exercise() {
  const GuideStep* current = step();
  if (current == nullptr || current->checks.empty() || is_solved(*current)) return;
  if (is_dragging_ || !up_to_date() || (params() == unearned && !current->homework)) return;
  if (current->homework && params() != current->params) keep_attempt(current->exercise, {.scene = bare_link()});
  if (current->is_solved_by(*trace(), params())) mark_solved(current->exercise);
}

bool Workspace::may_answer() const {
  const GuideStep* current = step();
  if (current == nullptr || !current->question) return false;
  // What is handed in must stay the answer that was right, or the one try.
  if (current->homework && (is_solved(*current) || (current->homework->once && attempts_.contains(current->exercise))))
    return false;
  return current->question->choices > 0 || (up_to_date() && quoted_trace() != nullptr);
}

void Workspace::answer(const std::string& typed) {
  if (!may_answer()) return;
  const Verdict verdict = step()->judge(typed, trace(), params());
  keep_attempt(step()->exercise, {typed, bare_link(), verdict.reason});
  if (verdict.right) mark_solved(step()->exercise);
}

void Workspace::close_homework() {
  const std::string closed = view().text("guide");
  for (Desk& one : desks_) {
    if (one.view.text("guide") != closed) continue;
    for (const char* name : {"guide", "step"}) one.view.reset(name);
    one.start = {Params(one.start.params.lab()), one.view};
    one.guides.clear();
  }
  ++revision_;
}

void Workspace::set_student(const std::string& student) {
  if (characters_of(student).size() > kLongestName)
    throw Refusal("student", "long-name", {{"most", std::to_string(kLongestName)}});
  student_ = trimmed(student);
  // Each step's numbers and work were another student's.
  for (Desk& one : desks_) {
    if (step_of(one) != nullptr && step_of(one)->homework) one.view.reset("step");
    if (!one.view.text("guide").empty()) one.guides.clear();
  }
  ++revision_;
}

}  // namespace dikkat
