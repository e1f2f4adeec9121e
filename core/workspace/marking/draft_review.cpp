#include "workspace/marking/draft_review.hpp"

#include <algorithm>

#include "labs/registry.hpp"
#include "labs/shared/published.hpp"
#include "text/numbers.hpp"
#include "workspace/guide/lesson_copy.hpp"
#include "workspace/guide/reference.hpp"
#include "workspace/marking/marking.hpp"

namespace dikkat {
namespace {

void review_words(const GuideStep& step, const Trace& trace, const Params& scene, std::vector<Message>& found) {
  for (const auto& [part, source] : step.words.value_or(MessageTable())) {
    if (part.starts_with("choices.") && trimmed(source).empty()) found.push_back({"editor.empty-choice"});
    for (const Span& span : parse_rich_text(source, true)) {
      if (span.problem) found.push_back(*span.problem);
      const std::string name = span.text.substr(0, span.text.find_first_of("%?"));
      if (span.is_reference && std::holds_alternative<std::monostate>(look_up_reference(name, trace, scene)))
        found.push_back({"editor.unknown-name", {{"name", excerpt(span.text)}}});
    }
  }
}

bool has_seed(const GuideStep& step) {
  return std::ranges::count(step.lab->parameters, Kind::kSeed, &Parameter::kind) > 0;
}

void review_task(const GuideStep& step, const Trace& trace, const Params& scene, Review& review) {
  if (step.asks != Asks::kScene && step.asks != Asks::kNumber) return;
  std::vector<Message>& found = review.cautions;
  const Quiz asked = step.question.value_or(Quiz{.answer = "0"});
  if (asked.answer.empty()) found.push_back({"editor.no-number"});
  if (const std::string name = step.unknown_name(trace, scene); !name.empty())
    found.push_back({"editor.unknown-name", {{"name", excerpt(name)}}});
  if (step.checks_hold(trace, scene)) found.push_back({"editor.already-solved"});
  const std::vector<Parameter>& parameters = step.lab->parameters;
  if (!step.question &&
      std::ranges::none_of(parameters, [&](const Parameter& one) { return !one.display_only && step.frees(one); }))
    found.push_back({"editor.nothing-free"});
  if (!step.homework->personal) return;
  if (!has_seed(step)) {
    review.notes.push_back({"editor.no-seed"});
  } else if (step.question && parse_number(asked.answer)) {
    found.push_back({"editor.fixed-answer"});
  }
}

GuideStep only_step(std::string_view guide, std::string_view student = {}) {
  return read_guide(labs().front(), guide, {}, student).front();
}

Params scene_of(const GuideStep& step) { return step.params.value_or(Params(*step.lab)); }

}  // namespace

std::optional<Review> review_draft(std::string_view guide, Scheduler& scheduler, Milliseconds budget) {
  Review review;
  try {
    const GuideStep step = only_step(guide);
    const Params scene = scene_of(step);
    const Trace* trace = trace_when_ready(scheduler, scene, budget);
    if (trace == nullptr) return std::nullopt;
    review_task(step, *trace, scene, review);
    review_words(step, *trace, scene, review.cautions);
    if (const std::optional<Message> download = download_caution(scene)) review.cautions.push_back(*download);
  } catch (const Refusal& refusal) {
    const Message& message = refusal.message();
    review.cautions.push_back(message.key == "refusal.guide" ? *message.cause : message);
  }
  return review;
}

std::string solution_in(std::string_view guide, const Trace& trace, const Params& scene) {
  const GuideStep step = only_step(guide);
  if (&scene.lab() != step.lab || !step.fits(scene)) throw Refusal("solution", "solution-not-free");
  if (!step.is_solved_by(trace, scene)) throw Refusal("solution", "solution-unmet");
  return changes_between(scene_of(step), scene).dump();
}

bool SeedTrial::try_student(Milliseconds budget) {
  const GuideStep step = only_step(guide_, "student " + std::to_string(tried + 1));
  has_solution_ = step.solution.has_value();
  has_seeds_ = step.homework->personal && has_seed(step);
  const Params scene = met_at_start_ && step.solution ? *step.solution : scene_of(step);
  const Trace* trace = trace_when_ready(scheduler_, scene, budget);
  if (trace == nullptr) return false;
  if (!met_at_start_) {
    met_at_start_ = step.checks_hold(*trace, scene);
    return false;
  }
  already_met += std::exchange(met_at_start_, std::nullopt) == true ? 1 : 0;
  solved += step.is_solved_by(*trace, scene) ? 1 : 0;
  ++tried;
  return true;
}

bool SeedTrial::work(Milliseconds budget) {
  using Clock = std::chrono::steady_clock;
  const Milliseconds before = spent_;
  for (bool ended = false; spent_ - before < budget;) {
    const Clock::time_point begun = Clock::now();
    failure_ = refusal_from([&] { ended = try_student(budget); });
    spent_ += Clock::now() - begun;
    if (failure_ || (ended && (!has_seeds_ || tried == kStudents || spent_ > time_limit))) return true;
  }
  return false;
}

Review SeedTrial::review() const {
  if (failure_) return {{{"editor.not-tried", {}, std::make_shared<const Message>(*failure_)}}};
  const auto of_tried = [&](const char* key, int count) {
    return Message{key, {{"count", std::to_string(count)}, {"tried", std::to_string(tried)}}};
  };
  Review review;
  if (has_seeds_ && already_met > 0) review.cautions.push_back(of_tried("editor.met-for-some", already_met));
  if (!has_solution_) {
    review.notes.push_back({"editor.no-solution"});
  } else if (solved == tried) {
    review.notes.push_back(of_tried(has_seeds_ ? "editor.solved-for-all" : "editor.solution-works", solved));
  } else {
    review.cautions.push_back(of_tried(has_seeds_ ? "editor.solved-for-some" : "editor.solution-fails", solved));
  }
  return review;
}

}  // namespace dikkat
