#include "workspace/session/exercises.hpp"

#include "workspace/guide/asked_question.hpp"

namespace dikkat {

void Exercises::check() {
  const GuideStep* step = lesson_.step();
  if (step != nullptr && step->is_marked_later()) return follow_scene(*step);
  if (step == nullptr || step->checks.empty() || progress_.is_solved(*step)) return;
  const Params& scene = workspace_.params();
  if (workspace_.is_dragging() || !workspace_.up_to_date() || (scene == excluded_ && !step->homework)) return;
  const bool solves = step->is_solved_by(*workspace_.trace(), scene);
  // A scene that has only stayed on the screen must not replace a later try from another tab.
  const bool is_new = !last_checked_ || last_checked_->first != step->exercise || last_checked_->second != scene;
  if (step->homework && scene != step->params && (is_new || solves)) record_try(*step, "", "");
  if (is_new) last_checked_.emplace(step->exercise, scene);
  if (solves) progress_.mark_solved(step->exercise);
}

// A scene that is itself the answer is recorded as the student leaves it, and so is the one beside a written answer.
void Exercises::follow_scene(const GuideStep& step) {
  const Params& scene = workspace_.params();
  if (workspace_.is_dragging() ||
      (last_checked_ && last_checked_->first == step.exercise && last_checked_->second == scene))
    return;
  last_checked_.emplace(step.exercise, scene);
  const Attempt* attempt = progress_.attempt_at(step);
  if (step.asks == Asks::kScene && step.fits(scene) && (attempt != nullptr || scene != step.params))
    record_try(step, "", "saved");
  if (step.asks == Asks::kText && attempt != nullptr && scene != step.params)
    record_try(step, attempt->answer, "saved");
}

bool Exercises::may_answer() const {
  const GuideStep* step = lesson_.step();
  // Another answer would replace the one that is to be handed in.
  if (step == nullptr || !step->question || progress_.is_finished(*step)) return false;
  return step->asks != Asks::kNumber || (workspace_.up_to_date() && lesson_.quoted_trace() != nullptr);
}

void Exercises::answer(const std::string& typed) {
  if (!may_answer()) return;
  const GuideStep& step = *lesson_.step();
  if (step.asks == Asks::kText && typed.empty()) return progress_.forget(step.exercise);
  const Verdict verdict = step.judge(typed, workspace_.trace(), workspace_.params());
  record_try(step, typed, verdict.reason);
  if (verdict.right) progress_.mark_solved(step.exercise);
}

void Exercises::record_try(const GuideStep& step, const std::string& answer, const std::string& reason) {
  record(step.exercise, {.answer = answer,
                         .scene = link_to(workspace_.params()),
                         .reason = reason,
                         .asked = step.homework ? question_to_json(question_of(step)) : ""});
}

void Exercises::record(const std::string& id, Attempt attempt) {
  if (progress_.set_attempt(id, std::move(attempt))) lesson_.forget_step_scene(id);
}

}  // namespace dikkat
