#include "workspace/marking/marking.hpp"

#include <algorithm>

#include "scene/lab.hpp"
#include "text/tokens.hpp"

namespace dikkat {
namespace {

// A scene that needs longer than this waits until all the others are marked.
constexpr Milliseconds kFirstTry(300);

std::vector<GuideStep> exercise_steps(const Scene& scene, const std::string& student) {
  std::vector<GuideStep> steps = read_guide(scene.params.lab(), scene.view.text("guide"), {}, student);
  std::erase_if(steps, [](const GuideStep& step) { return !step.is_exercise(); });
  // Each student has a copy of the steps, and a picture's id is enough to compare them.
  for (GuideStep& step : steps) {
    if (step.picture) step.picture->address.reset();
  }
  return steps;
}

Message step_note(const std::string& key, const GuideStep& step, const std::optional<Message>& cause = {}) {
  return {key, {{"step", std::to_string(step.number)}}, cause ? std::make_shared<const Message>(*cause) : nullptr};
}

// More than twice as many steps as both the exercise's own scene and the end of the slider.
bool trains_too_long(const GuideStep& step, const Params& scene) {
  if (!scene.has("steps")) return false;
  const double provided = std::max(scene.parameter("steps").slider.high, step.params->number("steps"));
  return scene.number("steps") > 2 * provided;
}

}  // namespace

const Trace* trace_when_ready(Scheduler& scheduler, const Params& scene, Milliseconds budget) {
  if (scheduler.paused()) scheduler.pause(false);
  if (!scheduler.has_trace_of(scene)) scheduler.work(scene, budget, false);
  scheduler.throw_failure();
  if (!scheduler.has_trace_of(scene)) return nullptr;
  scheduler.trace()->throw_if_lacking();
  return scheduler.trace().get();
}

Marking::Marking(Scene homework, ModelLibrary* models)
    : homework_(std::move(homework)), exercises_(exercise_steps(homework_, "")), scheduler_(models) {
  if (exercises_.empty() || !exercises_.front().homework) throw Refusal("guide", "no-homework");
}

void Marking::require_answers() const {
  if (exercises_.front().homework->withheld) throw Refusal("guide", "no-answers");
}

void Marking::refuse(const std::string& file, const Message& why) {
  submissions_.push_back({file, Message{"marks.damaged", {}, std::make_shared<const Message>(why)}});
}

void Marking::add(const std::string& file, std::string_view text) {
  Submission& submission = submissions_.emplace_back(Submission{.file = file, .checksum = crc32(text)});
  const std::optional<Message> why = refusal_from([&] { read_submission(submission, text); });
  if (!why) return;
  submission.unmarked = Message{"marks.damaged", {}, std::make_shared<const Message>(*why)};
  if (why->key == "refusal.no-hand-in") refusal_from([&] { read_scene(submission, text); });
}

// For a file that is a scene and no hand-in. If it is another version of this homework, comparing the two shows which
// exercises were edited.
void Marking::read_scene(Submission& submission, std::string_view text) {
  const Scene scene = scene_from_json(text);
  const std::vector<GuideStep> other = exercise_steps(scene, "");
  submission.unmarked = Message{"marks.scene"};
  if (other.empty() || !other.front().homework || other.front().homework->id != exercises_.front().homework->id) return;
  submission.is_answer_key = scene_to_json(scene) == scene_to_json(homework_);
  submission.unmarked = Message{submission.is_answer_key ? "marks.answer-key" : "marks.homework"};
  for (int i = 0; i < count_of(exercises_); ++i) {
    const auto step = std::ranges::find(other, exercises_[i].id, &GuideStep::id);
    const AskedQuestion now = question_of(exercises_[i]);
    const AskedQuestion then = step == other.end() ? AskedQuestion() : question_of(*step);
    if (!same_question(then, now) || then.choices != now.choices) changed_.insert(i);
  }
}

void Marking::read_submission(Submission& submission, std::string_view text) {
  const HandIn file = read_hand_in(text, submission.file);
  submission.student = file.student;
  submission.saved = file.saved;
  if (file.homework != exercises_.front().homework->id) {
    submission.unmarked =
        Message{"marks.foreign", {{"title", excerpt(file.title)}, {"student", excerpt(file.student)}}};
    return;
  }
  submission.key = student_key(file.student);
  submission.began_as = file.began_as;
  submission.exercises = exercises_.front().homework->personal ? exercise_steps(homework_, file.began_as) : exercises_;
  Matching matching = match_answers(file, submission.exercises);
  submission.unmatched = std::move(matching.unmatched);
  for (Match& match : matching.matches) submission.marks.push_back({std::move(match)});
  for (int i = 0; i < count_of(exercises_); ++i) {
    Mark& mark = submission.marks[i];
    if (mark.match.change == Change::kCertain) changed_.insert(i);
    if (!mark.match.attempt) continue;
    if (const auto why = refusal_from([&] { plan(submission, i); }))
      mark.note = step_note("marks.not-computed", exercises_[i], why);
  }
}

// True if the scene has another student's seeds, as when a classmate's file is handed in under a new name. The
// teacher's own seeds do not count: they only mean that `personal` was off at the time.
bool Marking::has_others_numbers(const Submission& submission, int exercise, const Params& scene) const {
  const GuideStep& step = submission.exercises[exercise];
  return step.homework->personal && &scene.lab() == step.lab && step.fits(with_seeds_of(scene, *step.params)) &&
         with_seeds_of(scene, *exercises_[exercise].params) != scene;
}

// Marks what needs no computing, and makes a job of the rest.
void Marking::plan(Submission& submission, int exercise) {
  const GuideStep& step = submission.exercises[exercise];
  Mark& mark = submission.marks[exercise];
  Attempt& attempt = *mark.match.attempt;
  if (step.is_marked_later()) {
    attempt.reason = "saved";
    return;
  }
  const Params scene = scene_from_link(attempt.scene).params;
  if (step.asks == Asks::kChoice) {
    const Verdict verdict = step.judge(attempt.answer, nullptr, scene);
    mark.right = verdict.right;
    attempt.reason = verdict.reason;
  } else if (step.fits(scene)) {
    scene.check();
    untried_.try_emplace({exercise, attempt.scene}, Job{exercise, scene})
        .first->second.submissions.push_back(&submission);
    mark.note = step_note("marks.slow", step);
  } else {
    mark.right = false;
    // In a check, the student may have changed a fixed parameter. A number can only be typed in a scene that fits,
    // so there a misfit means that the teacher has changed the step.
    const bool left_the_scene = mark.match.change == Change::kNone && !step.question;
    if (has_others_numbers(submission, exercise, scene)) {
      mark.note = step_note("marks.others-numbers", step);
    } else if (!left_the_scene && mark.match.change != Change::kCertain) {
      mark.match.change = Change::kLikely;
    }
  }
}

Words Marking::packs() const {
  std::set<std::string> names;
  for (const auto& [key, job] : untried_) {
    if (job.scene.lab().needs_recordings(job.scene)) names.insert(job.scene.lab().id);
  }
  return {names.begin(), names.end()};
}

void Marking::note_all(const Job& job, const Message& note) const {
  for (Submission* submission : job.submissions) submission->marks[job.exercise].note = note;
}

bool Marking::run(const Job& job, Milliseconds budget) {
  const GuideStep& asked = exercises_[job.exercise];
  const Trace* trace = nullptr;
  if (const auto why = refusal_from([&] { trace = trace_when_ready(scheduler_, job.scene, budget); })) {
    note_all(job, step_note("marks.not-computed", asked, why));
    return true;
  }
  if (trace == nullptr) return false;
  if (const std::string name = asked.unknown_name(*trace, job.scene); !name.empty()) {
    note_all(job, step_note("marks.not-computed", asked, Message{"editor.unknown-name", {{"name", excerpt(name)}}}));
    return true;
  }
  for (Submission* submission : job.submissions) {
    const GuideStep& step = submission->exercises[job.exercise];
    Mark& mark = submission->marks[job.exercise];
    const std::optional<Message> why = refusal_from([&] {
      const Verdict verdict = step.question ? step.judge(mark.match.attempt->answer, trace, job.scene)
                                            : Verdict{step.is_solved_by(*trace, job.scene)};
      mark.right = verdict.right;
      mark.match.attempt->reason = verdict.reason;
    });
    mark.note = why ? std::optional(step_note("marks.not-computed", step, why)) : std::nullopt;
  }
  return true;
}

bool Marking::work(Milliseconds budget) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point begun = Clock::now();
  while (!untried_.empty() || !slow_.empty()) {
    const Milliseconds left = budget - (Clock::now() - begun);
    if (left <= Milliseconds()) return false;
    const bool is_first_try = !untried_.empty();
    Job& job = is_first_try ? untried_.begin()->second : slow_.front();
    const bool is_long = trains_too_long(exercises_[job.exercise], job.scene);
    const Milliseconds allowed = is_first_try ? kFirstTry : is_long ? time_limit : Milliseconds::max();
    if (!job_begun_) job_begun_ = Clock::now();
    if (run(job, std::min(left, allowed))) {
      ++jobs_done_;
    } else if (Clock::now() - *job_begun_ < allowed) {
      return false;
    } else if (is_first_try) {
      is_long ? slow_.push_back(std::move(job)) : slow_.push_front(std::move(job));
    } else {
      Message note = step_note("marks.too-long", exercises_[job.exercise]);
      note.facts.emplace_back("steps", std::to_string(job.scene.integer("steps")));
      note_all(job, note);
    }
    is_first_try ? static_cast<void>(untried_.erase(untried_.begin())) : slow_.pop_front();
    job_begun_.reset();
    // The caller can show the table now.
    if (is_first_try && untried_.empty() && !slow_.empty()) return false;
  }
  return true;
}

float Marking::progress() const {
  const int left = count_of(untried_) + count_of(slow_);
  const float under_way = job_begun_ ? scheduler_.progress() : 0;
  return left == 0 ? 1 : (static_cast<float>(jobs_done_) + under_way) / static_cast<float>(jobs_done_ + left);
}

Message Marking::resume(LearnerSession& session) const {
  const Submission& submission = submissions_.at(0);
  if (submission.unmarked) {
    const bool is_foreign = submission.unmarked->key == "marks.foreign";
    throw Refusal(submission.file, is_foreign ? "others-work" : "no-work", submission.unmarked->facts);
  }
  session.assignment.continue_as(submission.student, submission.began_as);
  const std::vector<GuideStep> exercises = exercise_steps(homework_, submission.began_as);
  bool is_partial = !submission.unmatched.empty();
  for (int i = 0; i < count_of(exercises); ++i) {
    const GuideStep& step = exercises[i];
    const auto& [match, right, note] = submission.marks[i];
    // An answer to a question that has changed would use up a try at the new one.
    const bool still_counts = match.attempt && (right == true || match.change <= Change::kUnknown);
    is_partial = is_partial || (match.tried && !still_counts);
    const bool is_final = right == true || step.has_one_try();
    if (!still_counts || session.progress.is_solved(step) ||
        (!is_final && session.progress.attempts().contains(step.exercise)))
      continue;
    Attempt attempt = *match.attempt;
    if (match.change != Change::kUnknown) attempt.asked = question_to_json(question_of(step));
    session.exercises.record(step.exercise, std::move(attempt));
    if (right == true) session.progress.mark_solved(step.exercise);
  }
  session.assignment.follow_student();
  return {is_partial ? "homework.resumed-in-part" : "homework.resumed", {{"student", submission.student}}};
}

}  // namespace dikkat
