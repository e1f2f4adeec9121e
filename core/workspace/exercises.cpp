// The part of Workspace that keeps what was tried and solved.
#include "workspace/hand_in.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {
namespace {

std::string as_asked(const GuideStep& step) { return step.homework ? question_to_json(question_of(step)) : ""; }

}  // namespace

void Workspace::mark_solved(const std::string& id) {
  if (solved_.insert(id).second) ++revision_;
}

void Workspace::keep_attempt(const std::string& id, Attempt attempt) {
  const auto kept = attempts_.find(id);
  if (kept != attempts_.end() && kept->second == attempt) return;
  attempts_[id] = std::move(attempt);
  is_saved_ = false;
  // The try may come from another tab or a file, and is later than the scene in which the step was left here.
  for (Desk& one : desks_) std::erase_if(one.left, [&](const auto& left) { return left.first.starts_with(id + "/"); });
  ++revision_;
}

void Workspace::forget_attempt(const std::string& id) {
  attempts_.erase(id);
  solved_.erase(id);
  ++revision_;
}

bool Workspace::is_finished(const GuideStep& step) const {
  return step.homework &&
         (is_solved(step) || (step.question && step.homework->once && attempts_.contains(step.exercise)));
}

void Workspace::review_exercise() {
  const GuideStep* current = step();
  if (current == nullptr || current->checks.empty() || is_solved(*current)) return;
  if (is_dragging_ || !up_to_date() || (params() == unearned && !current->homework)) return;
  const bool solves = current->is_solved_by(*trace(), params());
  // A scene that has only stayed on the screen must not replace a later try from another tab.
  const bool is_new = !reviewed_ || reviewed_->first != current->exercise || reviewed_->second != params();
  if (current->homework && params() != current->params && (is_new || solves))
    keep_attempt(current->exercise, {.scene = bare_link(), .asked = as_asked(*current)});
  if (is_new) reviewed_.emplace(current->exercise, params());
  if (solves) mark_solved(current->exercise);
}

bool Workspace::may_answer() const {
  const GuideStep* current = step();
  if (current == nullptr || !current->question) return false;
  // What is handed in must stay the answer that was right, or the one try.
  if (is_finished(*current)) return false;
  return current->question->choices > 0 || (up_to_date() && quoted_trace() != nullptr);
}

void Workspace::answer(const std::string& typed) {
  if (!may_answer()) return;
  const Verdict verdict = step()->judge(typed, trace(), params());
  keep_attempt(step()->exercise, {typed, bare_link(), verdict.reason, as_asked(*step())});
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

void Workspace::set_keeps_work(bool keeps) {
  keeps_work_ = keeps;
  ++revision_;
}

void Workspace::note_saved() {
  is_saved_ = true;
  ++revision_;
}

}  // namespace dikkat
