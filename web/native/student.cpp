// The commands of a lesson, and of a student's side of a homework.
#include "labs/registry.hpp"
#include "shell.hpp"

namespace dikkat {

void commands::go_to_step(int number) { session().lesson.go_to_step(number); }

void commands::answer(std::string_view typed) { session().exercises.answer(std::string(typed)); }

js::SolvedExercises commands::progress() {
  const std::set<std::string>& solved = session().progress.solved();
  const Scene open = session().lesson.scene();
  return {.solved = {solved.begin(), solved.end()}, .here = exercises_of(open, session().student.work_name(open))};
}

int commands::solved_count() { return count_of(session().progress.solved()); }

void commands::mark_solved(std::string_view exercise) { session().progress.mark_solved(std::string(exercise)); }

Words commands::start_grading(std::string_view scene) {
  if (!scene.empty()) {
    const Scene graded = with_step_params(scene_from_json(scene));
    session().exercises.exclude_scene(graded.params);
    return exercises_of(graded, session().student.name());
  }
  Words all;
  for (const Lab& lab : labs()) std::ranges::copy(exercises_in(built_in_guide(lab)), std::back_inserter(all));
  return all;
}

void commands::join_course() { session().assignment.in_course = true; }

void commands::report_course_failure(std::string_view code) {
  app().tell(Message{"lesson.not-recorded", {{"code", std::string(code)}}});
}

std::optional<js::Work> commands::student_work() {
  const Lesson& lesson = session().lesson;
  const Progress& done = session().progress;
  const Assignment& assignment = session().assignment;
  if (lesson.homework() == nullptr) return std::nullopt;
  js::Work work{.homework = lesson.homework()->id,
                .student = {session().student.name(), session().student.former_names()},
                .step = lesson.step_number(),
                .finished = true,
                .stored = assignment.is_stored(),
                .saved = assignment.is_saved(),
                .in_course = assignment.in_course};
  for (const GuideStep& step : lesson.guide()) {
    if (step.is_exercise() && !done.is_finished(step)) work.finished = false;
    if (step.is_exercise()) work.points[step.exercise] = step.is_marked_later() ? 0 : step.points;
    if (const Attempt* tried = done.attempt_at(step))
      work.attempts.push_back(
          {step.exercise, tried->answer, tried->scene, tried->reason, tried->asked, done.is_solved(step)});
  }
  for (const auto& [id, attempt] : done.attempts()) work.all_attempts.push_back(id);
  return work;
}

void commands::set_student(std::string_view typed) { session().assignment.set_student(std::string(typed)); }

void commands::restore_student(const js::StoredStudent& student) {
  session().assignment.restore_student(student.name, student.former_names);
}

void commands::restore_attempt(const js::StoredAttempt& attempt) {
  Progress& done = session().progress;
  const bool solved = attempt.solved.value_or(false);
  // Another tab's try does not replace the one that solved it here.
  if (!solved && done.solved().contains(attempt.id) && done.attempts().contains(attempt.id)) return;
  session().exercises.record(attempt.id, {attempt.answer, attempt.scene, attempt.reason, attempt.asked.value_or("")});
  if (solved) done.mark_solved(attempt.id);
  if (!session().student.former_names().empty()) session().assignment.follow_student();
}

void commands::forget_attempt(std::string_view exercise) { session().progress.forget(std::string(exercise)); }

void commands::run_homework_action(std::string_view action) { session().assignment.run_action(std::string(action)); }

void commands::allow_closing_homework() { session().assignment.may_close = true; }

void commands::set_work_stored(bool stored) {
  // The first card said that the work is stored, and the student may no longer be looking at that card.
  if (!stored) app().tell(Message{"homework.no-longer-kept"});
  session().assignment.set_stored(stored);
}

std::string commands::hand_in_file(std::string_view time) { return hand_in(session(), std::string(time)); }

void commands::note_hand_in_saved() { session().assignment.note_saved(); }

}  // namespace dikkat
