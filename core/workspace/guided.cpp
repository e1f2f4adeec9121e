// The part of Workspace that follows the guide.
#include "labs/registry.hpp"
#include "workspace/examples.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {
namespace {

Words exercises_among(const std::vector<GuideStep>& guide) {
  Words ids;
  for (const GuideStep& step : guide) {
    if (step.is_exercise()) ids.push_back(step.exercise);
  }
  return ids;
}

}  // namespace

std::string Workspace::example_of(const Desk& desk) {
  if (desk.lesson_example) return *desk.lesson_example;
  // A scene that is no language's example belongs with the one that the lab was opened on.
  const std::string example = example_language(desk.history.current());
  return example.empty() ? example_language(desk.start.params) : example;
}

const std::vector<GuideStep>& Workspace::guide_of(const Desk& desk) const {
  const std::string example = example_of(desk);
  std::vector<GuideStep>& guide = desk.guides[example];
  if (guide.empty())
    guide = read_guide(desk.start.params.lab(), desk.view.text("guide"), example,
                       work_name({desk.start.params, desk.view}));
  return guide;
}

int Workspace::step_number_of(const Desk& desk) const {
  return is_at_step(desk.view) ? position_in(guide_of(desk), desk.view.value("step")) : 0;
}

const GuideStep* Workspace::step_of(const Desk& desk) const {
  return step_number_of(desk) == 0 ? nullptr : &guide_of(desk)[step_number_of(desk) - 1];
}

Scene Workspace::scene_of(const Desk& desk) const {
  Scene scene{desk.history.current(), desk.view};
  const GuideStep* step = step_of(desk);
  if (step == nullptr || !written_parameters(scene.params).empty()) return scene;
  // Every parameter has its default. If the step sets others, one default is stated, to say that this is meant.
  scene.params = Params(scene.params.lab());
  if (!step->params || *step->params == scene.params) return scene;
  std::vector<const Parameter*> candidates = written_parameters(*step->params);
  for (const Parameter& parameter : scene.params.lab().parameters) candidates.push_back(&parameter);
  const Parameter* stated = *std::ranges::find_if(
      candidates, [](const Parameter* parameter) { return !parameter->is_table() && parameter->kind != Kind::kFile; });
  scene.params.set(stated->name, scene.params.value(stated->name));
  return scene;
}

void Workspace::take_guide_to(const Lab& lab) {
  const Params shown = view();
  open(lab);
  desk().view = shown;
  desk().view.reset("step");
  desk().start = {Params(lab), desk().view};
  desk().guides.clear();
}

std::optional<Params> Workspace::scene_on_arrival(const GuideStep& step) const {
  std::optional<Params> kept;
  if (const auto left = desk().left.find(step_key(step)); left != desk().left.end()) {
    kept = left->second;
  } else if (const auto tried = attempts_.find(step.exercise); step.homework && tried != attempts_.end()) {
    // A course platform may have had no room for it.
    if (tried->second.scene.empty()) return step.params;
    // One that cannot be read is passed over, and stays in the hand-in.
    refusal_from([&] {
      const Params stored = scene_from_link(tried->second.scene).params;
      stored.check();
      kept = stored;
    });
  }
  return step.params && kept && step.fits(*kept) ? kept : step.params;
}

void Workspace::go_to_step(int number) {
  number = homework() != nullptr && student_.empty() ? 0 : std::clamp(number, 0, count_of(guide()));
  const bool afresh = number == step_number();
  if (const GuideStep* current = step(); current != nullptr && current->params) {
    const bool is_changed = !afresh && params() != *current->params;
    if (is_changed && step_fits()) desk().left.insert_or_assign(step_key(*current), params());
    if (!is_changed) desk().left.erase(step_key(*current));
  }
  if (number > 0 && guide()[number - 1].lab != &lab()) take_guide_to(*guide()[number - 1].lab);
  const GuideStep* next = number == 0 ? nullptr : &guide()[number - 1];
  const std::string example = example_of(desk());
  std::optional<Params> scene;
  if (next != nullptr) scene = afresh ? next->params : scene_on_arrival(*next);
  const bool replaces = scene && *scene != params();
  if (replaces && step() == nullptr && !is_an_example(params())) desk().set_aside = params();
  // Leaving gives the learner's own scene back, unless there is a newer one on the screen.
  if (next == nullptr && step_fits()) scene = desk().set_aside;
  if (next == nullptr && !scene && desk().lesson_example && step_fits()) scene = example_for(lab(), example);
  set_view("step", address_in(guide(), number));
  set_view("presented", std::string());
  if (scene && *scene != params()) replace(*scene);
  desk().lesson_example.reset();
  if (next != nullptr && example_of(desk()) != example) desk().lesson_example = example;
  if (next == nullptr) desk().set_aside.reset();
  before_edit_ = nullptr;
}

void Workspace::reset() {
  const Desk& here = desk();
  // A homework's link may hold work that was under way.
  if (homework() != nullptr && step() != nullptr) return go_to_step(step_number());
  const int opened_at = position_in(guide(), here.start.view.value("step"));
  const Params opening = with_step_params(here.start, work_name(here.start)).params;
  // The latest step that sets a scene. If the page opened at or after it, on a scene that fits, that one counts.
  for (int number = step_number(); number > 0; --number) {
    const GuideStep& earlier = guide()[number - 1];
    if (number == opened_at && earlier.fits(opening)) break;
    if (!earlier.params) continue;
    replace(*earlier.params);
    return;
  }
  replace(step_number() == 0 && opened_at > 0 ? here.start.params : opening);
}

const Trace* Workspace::quoted_trace() const {
  const Trace* current = current_trace();
  return step_fits() && current != nullptr && !current->lacking ? current : nullptr;
}

std::optional<Message> Workspace::step_remark() const {
  const GuideStep* current = step();
  if (current == nullptr) return std::nullopt;
  if (!step_fits()) return Message{"lesson.strayed"};
  const std::string unknown = current->words && trace() != nullptr ? current->unknown_name(*trace(), params()) : "";
  if (!unknown.empty()) return Message{"lesson.unknown-name", {{"name", excerpt(unknown)}}};
  return desk().set_aside && step_number() == 1 && !current->homework ? std::optional(Message{"lesson.set-aside"})
                                                                      : std::nullopt;
}

bool has_link(const Workspace& workspace) {
  return workspace.step() != nullptr && !workspace.step()->words && shows_part(workspace.view(), "header");
}

Words exercises_of(const Scene& scene, std::string_view student) {
  if (!shows_part(scene.view, "guide")) return {};
  return exercises_among(read_guide(scene.params.lab(), scene.view.text("guide"), {}, student));
}

Words Workspace::exercises(const Lab& of) const { return exercises_among(guide_of(desks_[lab_index(of)])); }

}  // namespace dikkat
