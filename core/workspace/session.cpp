// The part of Workspace that outlives a reload.
#include "format/json.hpp"
#include "labs/registry.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

std::string Workspace::session() const {
  Json list = Json::array();
  for (const Desk& desk : desks_) {
    Json entry{{"scene", scene_to_link(scene_of(desk))}, {"start", scene_to_link(desk.start)}};
    if (desk.set_aside) entry["aside"] = scene_to_link({*desk.set_aside, Params(view_settings())});
    list.push_back(std::move(entry));
  }
  return list.dump();
}

void Workspace::restore(std::string_view lab_session) {
  const Json entry = Json::parse(lab_session);
  const auto read = [&](const char* field) {
    Scene scene = scene_from_link(entry.at(field).get<std::string>());
    check_scene(scene);
    return scene;
  };
  const Scene scene = with_step_params(read("scene"), student_);
  Desk desk{History(scene.params), scene.view, read("start")};
  if (student_.empty() && step_of(desk) != nullptr && step_of(desk)->homework) desk.view.reset("step");
  if (entry.contains("aside")) desk.set_aside = read("aside").params;
  desks_[lab_index(scene.params.lab())] = std::move(desk);
  spread_preferences(scene.view);
  changed();
}

}  // namespace dikkat
