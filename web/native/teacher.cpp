// The commands of the homework editor, and of marking.
#include "exports/spreadsheet.hpp"
#include "labs/registry.hpp"
#include "shell.hpp"
#include "ui/outline/outline.hpp"
#include "workspace/guide/lesson_copy.hpp"
#include "workspace/guide/plans.hpp"
#include "workspace/guide/reference.hpp"
#include "workspace/marking/draft_review.hpp"

namespace dikkat {
namespace {

constexpr Milliseconds kHomeworkSlice(25);
constexpr Milliseconds kLongestTrial(10'000);

Marking& open_marking() { return shell().marking.value(); }

js::StepReview review_in_words(const Review& review) {
  const Messages text(app().language());
  js::StepReview words;
  for (const Message& message : review.cautions) words.cautions.push_back(text(message));
  for (const Message& message : review.notes) words.notes.push_back(text(message));
  return words;
}

}  // namespace

void commands::check_scene(std::string_view scene) { dikkat::check_scene(scene_from_json(scene)); }

js::LabDescription commands::describe_lab(std::string_view lab) {
  const Lab& described = find_lab(lab);
  const Messages text(app().language(), described.id);
  js::LabDescription description{.name = text("name")};
  for (const Parameter& parameter : described.parameters) {
    if (parameter.kind == Kind::kFile) continue;
    const std::string label = text.optional(parameter.is_table() ? "value." + parameter.name + ".title"
                                                                 : "param." + parameter.name + ".label");
    description.parameters.push_back({parameter.name, label.empty() ? parameter.name : label});
  }
  return description;
}

std::optional<js::PickedNumber> commands::picked_number(const std::optional<Json>& selected) {
  const Trace* shown = workspace().trace();
  const std::optional<Cell> cell = selected ? cell_from_json(*selected, shown) : app().pinned_cell();
  const Tensor* tensor = cell && workspace().up_to_date() ? shown->find(cell->tensor) : nullptr;
  if (tensor == nullptr) return std::nullopt;
  return js::PickedNumber{.lab = workspace().lab().id,
                          .reference = reference_to(*tensor, cell->at),
                          .value = tensor->at(cell->at),
                          .label = question_about(*cell, *shown, app().messages())};
}

void commands::clear_selection() { app().unpin(); }

Words commands::packs_of(std::string_view scene) {
  const Params params = scene_from_json(scene).params;
  return params.lab().needs_recordings(params) ? Words{params.lab().id} : Words();
}

std::string commands::shown_scene() { return scene_to_json({shown_workspace().params(), Params(view_settings())}); }

Words commands::picked_place(const std::optional<Json>& selected) {
  const std::optional<js::PickedNumber> number = picked_number(selected);
  return number ? split(number->reference, '.') : app().picked_part();
}

std::optional<js::StepReview> commands::review_step(std::string_view guide) {
  const std::optional<Review> review = review_draft(guide, shell().reviewer, kHomeworkSlice);
  return review ? std::optional(review_in_words(*review)) : std::nullopt;
}

std::optional<js::StepReview> commands::try_seeds(std::string_view guide) {
  std::optional<SeedTrial>& trial = shell().trial;
  if (!trial || trial->guide() != guide) trial.emplace(std::string(guide), &shell().library).time_limit = kLongestTrial;
  if (!trial->work(kHomeworkSlice)) return std::nullopt;
  const Review review = trial->review();
  trial.reset();
  return review_in_words(review);
}

std::string commands::solution_on_screen(std::string_view guide) {
  return solution_in(guide, workspace().finish(), workspace().params());
}

Json commands::preview_text(std::string_view text) {
  RichText spans = parse_rich_text(text, true);
  for (Span& span : spans) span.text = span.is_reference ? "…" : span.text;
  return {{"spans", spans_to_json(spans, app().language())}};
}

std::vector<js::Choice> commands::lessons() {
  std::vector<js::Choice> all{{std::string(kFirstHour), Messages(app().language())("map.first-hour")}};
  for (const Lab& lab : labs()) all.push_back({lab.id, Messages(app().language(), lab.id)("name")});
  return all;
}

Words commands::teaching_packs() { return {"teachers", lesson_pack(app().language())}; }

Json commands::copy_of_lesson(std::string_view lesson) {
  return {{"steps", dikkat::copy_of_lesson(std::string(lesson), app().language())}};
}

Json commands::teaching_plans() { return dikkat::teaching_plans(app().language()); }

Json commands::ready_homework(std::string_view id) { return dikkat::ready_homework(std::string(id), app().language()); }

void commands::begin_marking(std::string_view homework) {
  shell().marking.emplace(scene_from_json(homework), &shell().library);
}

void commands::add_hand_in(std::string_view name, std::string_view text) {
  open_marking().add(std::string(name), text);
}

Words commands::marking_packs() { return open_marking().packs(); }

js::MarkingProgress commands::continue_marking() {
  Marking& marking = open_marking();
  const bool done = marking.work(kHomeworkSlice);
  return {.share = marking.progress(),
          .done = done,
          .slow_left = marking.only_slow_left() ? std::optional(marking.slow_left()) : std::nullopt};
}

js::Marks commands::marks(const std::map<std::string, double>& scores) {
  const Messages text(app().language());
  Marking& marking = open_marking();
  marking.require_answers();
  marking.scores = scores;
  js::Marks marks{.table = marking.table(text),
                  .problems = marking.problems(text),
                  .separator = language_info(app().language()).decimal_comma ? ";" : ","};
  if (const Words mistakes = marking.commonest_mistakes(text); !join(mistakes, "").empty()) {
    marks.mistakes.resize(marks.table[0].size());
    marks.mistakes[0] = text("marks.mistakes");
    std::ranges::copy(mistakes, marks.mistakes.begin() + Marking::kColumnsBeforeMarks);
  }
  for (const Marking::AnswerToScore& one : marking.answers_to_score(text))
    marks.to_score.push_back({one.key, one.row, Marking::kColumnsBeforeMarks + one.exercise, one.question, one.rubric,
                              one.answer, one.scene, one.points});
  return marks;
}

std::string commands::marks_csv(bool semicolons) {
  return to_csv(open_marking().spreadsheet(Messages(app().language()), semicolons), semicolons);
}

void commands::resume_from_hand_in() { app().tell(open_marking().resume(session())); }

}  // namespace dikkat
