// The commands of the HTML view: what it is drawn from, and what its controls do.
#include "format/value_text.hpp"
#include "labs/registry.hpp"
#include "shell.hpp"
#include "ui/figures/button.hpp"
#include "ui/outline/map_outline.hpp"
#include "workspace/guide/presets.hpp"

namespace dikkat {

Json commands::outline(const std::optional<Json>& selected, const Json& corners) {
  const Messages text = app().messages();
  const Scheduler& scheduler = shown_workspace().scheduler();
  const Outliner outliner{session(), workspace(), app().language(), text, corners, app().playback().playing()};
  const Json cell = selected.value_or(Json());
  Json page = on_map() ? map_outline(outliner, *app().map(), cell)
                       : page_outline(outliner, cell_from_json(cell, workspace().trace()));
  Words offered = shell().commands();
  std::erase(offered, "text-view");
  page["commands"] = offered;
  if (const std::string alert = app().alert_text(); !alert.empty()) page["notices"].push_back(alert);
  if (const std::optional<Message> why = scheduler.failure()) page["failure"] = text(*why);
  if (const int percent = percent_done(); percent >= 0) {
    page["progress"] = object({{"percent", percent},
                               {"label", text("app.computing", {{"percent", std::to_string(percent)}})},
                               {"paused", scheduler.paused()}});
  }
  return page;
}

void commands::set_gesture(int gesture) { shown_workspace().set_gesture(gesture); }

void commands::set_parameter(std::string_view name, std::string_view typed) {
  if (on_map()) return app().map()->shown().type(std::string(name), std::string(typed));
  workspace().type(std::string(name), std::string(typed));
}

void commands::set_parameters(const std::map<std::string, std::string>& typed) {
  std::vector<std::pair<std::string, Value>> values;
  for (const auto& [name, text] : typed)
    values.emplace_back(name, value_from_plain_text(shown_workspace().params().parameter(name), text));
  shown_workspace().set_all(values);
}

void commands::set_cell(const Json& cell, std::string_view typed) {
  if (const std::optional<Cell> found = cell_from_json(cell, shown_workspace().trace()))
    shown_workspace().type_cell(*found, std::string(typed));
}

void commands::set_view(std::string_view name, std::string_view typed) {
  const Parameter& setting = workspace().view().parameter(name);
  workspace().set_view(setting.name, value_from_plain_text(setting, typed));
}

void commands::revert_parameter(std::string_view name) { shown_workspace().revert(std::string(name)); }

void commands::choose_preset(int index) {
  shown_workspace().replace(presets_for_scene(shown_workspace().params(), app().language()).at(index).params);
}

void commands::press_button(std::string_view name) {
  if (shown_workspace().trace() == nullptr) return;
  const Layout layout = make_layout(*shown_workspace().trace(), shown_workspace().params(), shown_workspace().view());
  for (const Figure* figure : layout.figures()) {
    const ButtonSpec* button = figure->button();
    if (button == nullptr || button->name != name) continue;
    if (!button->command.empty()) return shell().run_command(button->command, "");
    if (button->run && button->sets.empty()) return button->run();
    button->opens_lab.empty() ? apply_button(shown_workspace(), app().shown_session().lesson.step(), *button)
                              : app().enter(find_lab(button->opens_lab));
    if (!button->opens_step.empty()) session().lesson.go_to_step(button->opens_step);
    return;
  }
}

void commands::undo() { shown_workspace().undo(); }

void commands::redo() { shown_workspace().redo(); }

void commands::reset() { app().shown_session().lesson.reset(); }

void commands::play(std::string_view parameter) { app().shown_playback().play(std::string(parameter)); }

void commands::stop_playing() { app().shown_playback().pause(); }

void commands::pause_computing(bool paused) { shown_workspace().scheduler().pause(paused); }

void commands::enter_lab(std::string_view lab, bool from_menu) {
  lab == kFirstHour ? app().open_first_hour() : app().enter(find_lab(lab), from_menu);
}

void commands::open_door() { session().lesson.open_door(app().language()); }

void commands::take_way_back() { session().lesson.take_way_back(); }

void commands::enter_step(std::string_view lab, std::string_view step) {
  app().enter(find_lab(lab));
  session().lesson.go_to_step(std::string(step));
}

bool commands::reveal_on_map(const Words& path) { return app().reveal_on_map(path); }

void commands::show_drawing(std::string_view lab) {
  if (on_map()) app().map()->show(lab);
}

void commands::next_word() {
  if (on_map()) app().map()->shown().next_word();
}

void commands::another_sentence() {
  if (on_map()) app().map()->shown().another_example();
}

}  // namespace dikkat
