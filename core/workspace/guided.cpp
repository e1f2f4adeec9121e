// The part of Workspace that follows the guide.
#include "labs/registry.hpp"
#include "text/tokens.hpp"
#include "workspace/examples.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {
namespace {

Words exercises_among(const std::vector<GuideStep>& guide, const Scene& scene) {
  Words ids;
  for (const GuideStep& step : guide) {
    if (step.is_exercise()) ids.push_back(exercise_id(scene, step));
  }
  return ids;
}

}  // namespace

const std::vector<GuideStep>& Workspace::guide_of(const Desk& desk) {
  // A step may leave the example's choice, as the translator's last one does, and the others still return to it.
  std::string example = example_language(desk.history.current());
  if (example.empty()) example = example_language(desk.start.params);
  std::vector<GuideStep>& guide = desk.guides[example];
  if (guide.empty()) guide = read_guide(desk.start.params.lab(), desk.view.text("guide"), example);
  return guide;
}

int Workspace::step_number_of(const Desk& desk) {
  const int asked = desk.view.integer("step");
  return asked == 0 ? 0 : std::min(asked, count_of(guide_of(desk)));
}

const GuideStep* Workspace::step_of(const Desk& desk) {
  return step_number_of(desk) == 0 ? nullptr : &guide_of(desk)[step_number_of(desk) - 1];
}

Scene Workspace::scene_of(const Desk& desk) {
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

void Workspace::go_to_step(int number) {
  const GuideStep* next = number == 0 ? nullptr : &guide()[std::clamp(number, 1, count_of(guide())) - 1];
  const bool replaces = next != nullptr && next->params && *next->params != params();
  if (replaces && step() == nullptr && !is_an_example(params())) desk().set_aside = params();
  // Leaving gives the learner's own scene back, unless there is a newer one on the screen.
  const bool gives_back = next == nullptr && desk().set_aside && step_fits();
  set_view("step", static_cast<double>(number));
  set_view("presented", std::string());
  if (replaces) replace(*next->params);
  if (gives_back) replace(*desk().set_aside);
  if (next == nullptr) desk().set_aside.reset();
  before_edit_ = nullptr;
}

void Workspace::go_to_step(std::string_view id) {
  const auto found = std::ranges::find(guide(), id, &GuideStep::id);
  if (found != guide().end()) go_to_step(static_cast<int>(found - guide().begin()) + 1);
}

void Workspace::reset() {
  const Desk& here = desk();
  const int opened_at = here.start.view.integer("step");
  const Params opening = with_step_params(here.start).params;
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
  return desk().set_aside && step_number() == 1 ? std::optional(Message{"lesson.set-aside"}) : std::nullopt;
}

std::string exercise_id(const Scene& scene, const GuideStep& step) {
  const std::string& own = scene.view.text("guide");
  return scene.params.lab().id + "/" + step.id + (own.empty() ? "" : "@" + std::to_string(crc32(own)));
}

Words exercises_of(const Scene& scene) {
  if (!shows_part(scene.view, "guide")) return {};
  return exercises_among(read_guide(scene.params.lab(), scene.view.text("guide")), scene);
}

Words Workspace::exercises(const Lab& of) const {
  const Desk& its = desks_[lab_index(of)];
  return exercises_among(guide_of(its), {its.history.current(), its.view});
}

void Workspace::mark_solved(const std::string& id) {
  if (solved_.insert(id).second) ++revision_;
}

void Workspace::review_exercise() {
  const GuideStep* current = step();
  if (current == nullptr || gesture_ != 0 || !up_to_date() || params() == unearned) return;
  if (current->is_solved_by(*trace(), params())) mark_solved(exercise_id({params(), view()}, *current));
}

}  // namespace dikkat
