// The part of Workspace that outlives a reload.
#include "format/json.hpp"
#include "labs/registry.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

std::string Workspace::session() const {
  Json list = Json::array();
  for (const Desk& desk : desks_) {
    Json entry{{"scene", scene_to_link(scene_of(desk))}, {"start", scene_to_link(desk.start)}};
    const auto link_of = [](const Params& params) { return scene_to_link({params, Params(view_settings())}); };
    if (desk.set_aside) entry["aside"] = link_of(*desk.set_aside);
    for (const auto& [step, params] : desk.left) entry["left"][step] = link_of(params);
    if (desk.lesson_example) entry["example"] = *desk.lesson_example;
    list.push_back(std::move(entry));
  }
  return list.dump();
}

void Workspace::restore(std::string_view lab_session) {
  const Json entry = Json::parse(lab_session);
  const auto read = [](const Json& link) {
    Scene scene = scene_from_link(link.get<std::string>());
    check_scene(scene);
    return scene;
  };
  const Scene stored = read(entry.at("scene"));
  const Scene scene = with_step_params(stored, work_name(stored));
  Desk desk{History(scene.params), scene.view, read(entry.at("start"))};
  if (student_.empty() && step_of(desk) != nullptr && step_of(desk)->homework) desk.view.reset("step");
  if (entry.contains("aside")) desk.set_aside = read(entry.at("aside")).params;
  const Json left = entry.value("left", Json::object());
  for (const auto& [step, link] : left.items()) desk.left.emplace(step, read(link).params);
  if (entry.contains("example")) desk.lesson_example = entry["example"].get<std::string>();
  desks_[lab_index(scene.params.lab())] = std::move(desk);
  spread_preferences(scene.view);
  changed();
}

void Workspace::restore_file(const Lab& of, const std::string& parameter, SharedFile file) {
  History& steps = desks_[lab_index(of)].history;
  Params next = steps.current();
  next.set(parameter, std::move(file));
  next.check();
  steps.amend(std::move(next));
  changed();
}

}  // namespace dikkat
