// What the HTML view can do, and what it is drawn from.
#include "actions.hpp"

#include "format/value_text.hpp"
#include "labs/registry.hpp"
#include "shell.hpp"
#include "ui/outline/map_outline.hpp"
#include "workspace/buttons.hpp"
#include "workspace/presets.hpp"

namespace dikkat {
namespace {

void press_button(App& app, const std::string& name) {
  Workspace& workspace = app.workspace();
  const Layout layout = make_layout(*workspace.trace(), workspace.params(), workspace.view());
  for (const Panel& panel : layout.panels) {
    for (const Figure& figure : panel.figures) {
      const auto* button = std::get_if<ButtonFigure>(&figure.body);
      if (button == nullptr || button->name != name) continue;
      if (button->run) return button->run();
      button->opens_lab.empty() ? apply_button(workspace, *button) : app.enter(find_lab(button->opens_lab));
      if (!button->opens_step.empty()) workspace.go_to_step(button->opens_step);
      return;
    }
  }
}

void choose_row(Workspace& workspace, const Json& sets) {
  std::vector<std::pair<std::string, Value>> values;
  for (const auto& [name, text] : sets.items())
    values.emplace_back(name, value_from_plain_text(workspace.params().parameter(name), text.get<std::string>()));
  workspace.set_all(values);
}

}  // namespace

void act(App& app, const Json& request) {
  Workspace& workspace = app.workspace();
  const std::string action = request.at("action");
  const std::string name = request.value("name", "");
  const std::string text = request.value("text", "");
  workspace.set_gesture(request.value("gesture", 0U));
  MapModel* map = app.map();
  if (action == "set") (map != nullptr ? map->workspace() : workspace).type(name, text);
  if (action == "next-word" && map != nullptr) map->next_word();
  if (action == "another-sentence" && map != nullptr) map->another_sentence();
  if (action == "drawing" && map != nullptr) map->show(name);
  if (action == "open-map") app.open_map();
  if (action == "close-map") app.close_map();
  if (action == "choose") choose_row(workspace, request.at("sets"));
  if (action == "view") workspace.set_view(name, value_from_plain_text(workspace.view().parameter(name), text));
  if (action == "revert") workspace.revert(name);
  if (action == "play") app.playback().play(name);
  if (action == "pause") app.playback().pause();
  if (action == "pause-work") workspace.scheduler().pause(true);
  if (action == "resume-work") workspace.scheduler().pause(false);
  if (action == "undo") workspace.undo();
  if (action == "redo") workspace.redo();
  if (action == "reset") workspace.reset();
  if (action == "lab" || action == "enter") app.enter(find_lab(name), action == "lab");
  if (action == "step") workspace.go_to_step(request.at("number").get<int>());
  if (action == "answer") workspace.answer(text);
  if (action == "homework") workspace.run_homework_action(name);
  if (action == "student") workspace.set_student(text);
  if (action == "example")
    workspace.replace(presets_beside(workspace.params(), app.language()).at(request.at("number")).params);
  if (action == "button" && workspace.trace() != nullptr) press_button(app, name);
  if (const auto cell = cell_from_json(request.value("cell", Json()), workspace.trace()); cell && action == "cell")
    workspace.type_cell(*cell, text);
}

std::optional<int> percent_done(const Workspace& workspace) {
  if (!workspace.is_behind() || workspace.scheduler().failure()) return std::nullopt;
  return static_cast<int>(workspace.scheduler().progress() * 100);
}

std::string outline(App& app, const Json& request) {
  const Workspace& workspace = app.workspace();
  const Outliner outliner{workspace, app.language(), app.messages(), request.value("corners", Json::object()),
                          app.playback().playing()};
  const Json selected = request.value("selected", Json());
  Json page = app.map() != nullptr ? map_outline(outliner, *app.map(), selected)
                                   : outliner.page(cell_from_json(selected, workspace.trace()));
  Words commands = Shell::instance().commands();
  std::erase(commands, "text-view");
  page["commands"] = commands;
  if (const std::string alert = app.alert_text(); !alert.empty()) page["notices"].push_back(alert);
  if (const std::optional<Message> failure = workspace.scheduler().failure())
    page["failure"] = app.messages()(*failure);
  if (const std::optional<int> percent = percent_done(workspace)) {
    page["progress"] = object({{"percent", *percent},
                               {"label", app.messages()("app.computing", {{"percent", std::to_string(*percent)}})},
                               {"paused", workspace.scheduler().paused()}});
  }
  return page.dump();
}

}  // namespace dikkat
