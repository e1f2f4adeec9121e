#include "workspace/marking.hpp"

#include "scene/lab.hpp"
#include "text/tokens.hpp"

namespace dikkat {
namespace {

// A scene that needs longer than this waits until all the others are marked.
constexpr Milliseconds kFirstTry(300);

std::vector<GuideStep> exercises_in(const Scene& scene, const std::string& student) {
  std::vector<GuideStep> steps = read_guide(scene.params.lab(), scene.view.text("guide"), {}, student);
  std::erase_if(steps, [](const GuideStep& step) { return !step.is_exercise(); });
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

Marking::Marking(Scene homework) : homework_(std::move(homework)), exercises_(exercises_in(homework_, "")) {
  if (exercises_.empty() || !exercises_.front().homework) throw Refusal("guide", "no-homework");
}

void Marking::refuse(const std::string& file, const Message& why) {
  papers_.push_back({file, Message{"marks.damaged", {}, std::make_shared<const Message>(why)}});
}

void Marking::add(const std::string& file, std::string_view text) {
  Paper& paper = papers_.emplace_back(Paper{.file = file, .checksum = crc32(text)});
  const std::optional<Message> why = refusal_from([&] { read_paper(paper, text); });
  if (!why) return;
  paper.unmarked = Message{"marks.damaged", {}, std::make_shared<const Message>(*why)};
  if (why->key == "refusal.no-hand-in") refusal_from([&] { read_scene(paper, text); });
}

// Says what a saved scene is. Another version of the homework also shows which of its exercises were edited.
void Marking::read_scene(Paper& paper, std::string_view text) {
  const Scene scene = scene_from_json(text);
  const std::vector<GuideStep> other = exercises_in(scene, "");
  paper.unmarked = Message{"marks.scene"};
  if (other.empty() || !other.front().homework || other.front().homework->id != exercises_.front().homework->id) return;
  paper.unmarked = Message{"marks.homework"};
  paper.is_answer_key = scene_to_json(scene) == scene_to_json(homework_);
  for (int i = 0; i < count_of(exercises_); ++i) {
    const auto step = std::ranges::find(other, exercises_[i].id, &GuideStep::id);
    const AskedQuestion now = question_of(exercises_[i]);
    const AskedQuestion then = step == other.end() ? AskedQuestion() : question_of(*step);
    if (!same_question(then, now) || then.choices != now.choices) changed_.insert(i);
  }
}

void Marking::read_paper(Paper& paper, std::string_view text) {
  const HandIn file = read_hand_in(text, paper.file);
  paper.student = file.student;
  paper.saved = file.saved;
  if (file.homework != exercises_.front().homework->id) {
    paper.unmarked = Message{"marks.foreign", {{"title", excerpt(file.title)}, {"student", excerpt(file.student)}}};
    return;
  }
  paper.key = student_key(file.student);
  paper.began_as = file.began_as;
  paper.exercises = exercises_.front().homework->personal ? exercises_in(homework_, file.began_as) : exercises_;
  Matching matching = match_answers(file, paper.exercises);
  paper.left_over = std::move(matching.left_over);
  for (Match& match : matching.matches) paper.marks.push_back({std::move(match)});
  for (int i = 0; i < count_of(exercises_); ++i) {
    Mark& mark = paper.marks[i];
    if (mark.match.change == Change::kCertain) changed_.insert(i);
    if (!mark.match.attempt) continue;
    if (const auto why = refusal_from([&] { plan(paper, i); }))
      mark.note = step_note("marks.not-computed", exercises_[i], why);
  }
}

// As when a classmate's file is handed in under a new name. The teacher's own seed means that `personal` was off.
bool Marking::has_others_numbers(const Paper& paper, int exercise, const Params& scene) const {
  const GuideStep& step = paper.exercises[exercise];
  return step.homework->personal && &scene.lab() == step.lab && step.fits(with_seeds_of(scene, *step.params)) &&
         with_seeds_of(scene, *exercises_[exercise].params) != scene;
}

// Marks what needs no computing, and makes a job of the rest.
void Marking::plan(Paper& paper, int exercise) {
  const GuideStep& step = paper.exercises[exercise];
  Mark& mark = paper.marks[exercise];
  Attempt& attempt = *mark.match.attempt;
  const Params scene = scene_from_link(attempt.scene).params;
  if (step.question && step.question->choices > 0) {
    const Verdict verdict = step.judge(attempt.answer, nullptr, scene);
    mark.right = verdict.right;
    attempt.reason = verdict.reason;
  } else if (step.fits(scene)) {
    scene.check();
    untried_.try_emplace({exercise, attempt.scene}, Job{exercise, scene}).first->second.papers.push_back(&paper);
    mark.note = step_note("marks.slow", step);
  } else {
    mark.right = false;
    // A student may leave the scene of a check, but can type a number only in the step's own.
    const bool strayed = mark.match.change == Change::kNone && !step.question;
    if (has_others_numbers(paper, exercise, scene)) {
      mark.note = step_note("marks.others-numbers", step);
    } else if (!strayed && mark.match.change != Change::kCertain) {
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
  for (Paper* paper : job.papers) paper->marks[job.exercise].note = note;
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
  for (Paper* paper : job.papers) {
    const GuideStep& step = paper->exercises[job.exercise];
    Mark& mark = paper->marks[job.exercise];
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
    const Milliseconds allowed = is_first_try ? kFirstTry : is_long ? patience : Milliseconds::max();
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

Message Marking::resume(Workspace& workspace) const {
  const Paper& paper = papers_.at(0);
  if (paper.unmarked) {
    const bool is_foreign = paper.unmarked->key == "marks.foreign";
    throw Refusal(paper.file, is_foreign ? "others-work" : "no-work", paper.unmarked->facts);
  }
  workspace.take_student(paper.student, paper.began_as);
  const std::vector<GuideStep> exercises = exercises_in(homework_, paper.began_as);
  bool lacks = !paper.left_over.empty();
  for (int i = 0; i < count_of(exercises); ++i) {
    const GuideStep& step = exercises[i];
    const auto& [match, right, note] = paper.marks[i];
    // An answer to a question that has changed would use up a try at the new one.
    const bool stands = match.attempt && (right == true || match.change <= Change::kUnknown);
    lacks = lacks || (match.tried && !stands);
    const bool is_final = right == true || (step.question && step.homework->once);
    if (!stands || workspace.is_solved(step) || (!is_final && workspace.attempts().contains(step.exercise))) continue;
    Attempt attempt = *match.attempt;
    if (match.change != Change::kUnknown) attempt.asked = question_to_json(question_of(step));
    workspace.keep_attempt(step.exercise, std::move(attempt));
    if (right == true) workspace.mark_solved(step.exercise);
  }
  workspace.look_for_work();
  return {lacks ? "homework.resumed-in-part" : "homework.resumed", {{"student", paper.student}}};
}

}  // namespace dikkat
