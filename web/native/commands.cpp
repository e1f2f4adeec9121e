// Everything that passes text between the page and the core: a command's name and one argument in, one text out.
#include "actions.hpp"
#include "format/json.hpp"
#include "format/trace_json.hpp"
#include "homework.hpp"
#include "labs/registry.hpp"
#include "labs/shared/published.hpp"
#include "resources.hpp"
#include "shell.hpp"
#include "transfers.hpp"
#include "ui/outline/outline.hpp"
#include "ui/outline/sharing.hpp"
#include "workspace/examples.hpp"

namespace dikkat {
namespace {

App& app() { return Shell::instance().app; }

std::string appearance() {
  const Theme& theme = app().theme();
  const Messages text = app().messages();
  Json json;
  json["language"] = app().language();
  const bool on_map = app().map() != nullptr;
  json["title"] = text(on_map ? "map.name" : "name") + " · " + text("app.name");
  json["description"] = on_map ? text("map.title") : text("title") + ". " + text("try");
  json["textView"] = app().workspace().view().text("interface") == "text";
  json["presenting"] = !on_map && app().workspace().view().flag("present");
  json["dark"] = &theme == &dark_theme();
  for (const auto& [name, color] : {std::pair("page", theme.page),
                                    {"card", theme.card},
                                    {"text", theme.text},
                                    {"accent", theme.accent},
                                    {"on-accent", theme.on_accent},
                                    {"muted", theme.muted},
                                    {"border", theme.border},
                                    {"field", theme.field_border},
                                    {"soft", theme.accent_soft},
                                    {"danger", theme.danger}}) {
    json["colors"][name] = css_color(color);
  }
  return json.dump();
}

std::string rect_to_json(const Rect& rect) {
  return object({{"x", rect.min.x}, {"y", rect.min.y}, {"width", rect.width()}, {"height", rect.height()}}).dump();
}

std::string visible(std::string_view path) {
  const std::optional<Rect> rect = app().visible(parse_json(path, "visible"));
  return rect ? rect_to_json(*rect) : "null";
}

std::string locate(std::string_view path) {
  const Words parts = parse_json(path, "locate");
  const std::optional<Rect> rect = app().locate(parts);
  if (!rect) throw Refusal(excerpt(join(parts, ", ")), "not-on-page");
  return rect_to_json(*rect);
}

// A bad link has no caller to tell, so the page says what is wrong with it.
std::string open_link(std::string_view link) {
  try {
    app().load(in_readers_words(scene_from_link(link)));
  } catch (const Refusal& refusal) {
    app().alert(refusal);
    return "refused";
  }
  return "";
}

// A model works elsewhere, and cannot be waited for here.
std::string trace() {
  Workspace& workspace = app().workspace();
  if (workspace.lab().uses_models && workspace.trace() != nullptr) {
    workspace.work(Milliseconds::max());
    if (workspace.scheduler().is_waiting()) return trace_to_json(*workspace.trace(), app().language(), true);
  }
  return trace_to_json(workspace.finish(), app().language());
}

std::string progress() {
  const Workspace& workspace = app().workspace();
  const Scene scene = workspace.scene();
  return object({{"solved", workspace.solved()}, {"here", exercises_of(scene, workspace.work_name(scene))}}).dump();
}

// The exercises that a graded page counts: its scene's, or without one every lab's. The scene itself solves none.
std::string start_grading(std::string_view scene_json) {
  if (!scene_json.empty()) {
    const Scene scene = with_step_params(scene_from_json(scene_json));
    app().workspace().unearned = scene.params;
    return Json(exercises_of(scene, app().workspace().student())).dump();
  }
  Words all;
  for (const Lab& lab : labs()) std::ranges::copy(exercises_of(default_scene(lab.id)), std::back_inserter(all));
  return Json(all).dump();
}

// {name, files: {path: [address, size]}}, in memory that the page has given up for good.
void receive_pack(const Json& pack) {
  Resources files;
  for (const auto& [path, place] : pack.at("files").items()) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    files[path] = {reinterpret_cast<const char*>(place.at(0).get<std::uintptr_t>()), place.at(1).get<std::size_t>()};
  }
  add_pack(pack.at("name"), std::move(files));
  app().workspace().scheduler().pause(false);
}

void prefer(const Json& system) {
  Shell& shell = Shell::instance();
  shell.language = system.at("language");
  shell.dark = system.at("dark");
  shell.framed = system.at("framed");
  app().playback().reduced_motion = system.at("reducedMotion");
}

std::string run_command(std::string_view command, std::string_view argument) {
  if (command == "scene") return scene_to_json(app().workspace().scene());
  if (command == "link") return scene_to_link(argument.empty() ? app().workspace().scene() : scene_from_json(argument));
  if (command == "on-map") return app().map() != nullptr ? "yes" : "";
  if (command == "open-link") return open_link(argument);
  if (command == "missing-packs") return Json(app().missing_packs()).dump();
  if (command == "session") return app().workspace().session();
  if (command == "start") return scene_to_link(app().workspace().start());
  if (command == "sharing") return sharing_outline(app().workspace(), app().messages()).dump();
  if (command == "cautions")
    return Json(cautions(app().workspace(), scene_from_json(argument), app().messages())).dump();
  if (command == "start-grading") return start_grading(argument);
  if (command == "trace") return trace();
  if (command == "own-model") return Shell::instance().models.own_model(Json::parse(argument)).dump();
  if (command == "model-place") return BrowserModels::place(app());
  if (command == "download-caution") {
    const std::optional<Message> caution = download_caution(app().workspace().params());
    return caution ? app().messages()(*caution) : "";
  }
  if (command == "asked-picture") return Shell::instance().models.asked_picture(argument).dump();
  if (command == "locate") return locate(argument);
  if (command == "visible") return visible(argument);
  if (command == "meanings") return Json(app().meanings(parse_json(argument, "locate"))).dump();
  if (command == "appearance") return appearance();
  if (command == "outline") return outline(app(), Json::parse(argument));
  if (command == "progress") return progress();
  if (command == "text") return app().messages()(argument);
  if (command.starts_with("homework-"))
    return run_homework(Shell::instance(), command.substr(command.find('-') + 1), argument);
  if (command == "load") {
    app().load(scene_from_json(argument));
  } else if (command == "restore") {
    app().workspace().restore(argument);
  } else if (command == "open-lab") {
    app().close_map();
    app().workspace().open(find_lab(argument));
  } else if (command == "act") {
    act(app(), Json::parse(argument));
  } else if (command == "mark-solved") {
    app().workspace().mark_solved(std::string(argument));
  } else if (command == "not-recorded") {
    app().tell(Message{"lesson.not-recorded", {{"code", std::string(argument)}}});
  } else if (command == "add-pack") {
    receive_pack(Json::parse(argument));
  } else if (command == "model-state") {
    Shell::instance().models.take_state(Json::parse(argument));
  } else if (command == "model-failed") {
    Shell::instance().models.tell_failure(app());
  } else if (command == "choose-model") {
    if (app().workspace().lab().uses_models) app().workspace().set("model", std::string(argument));
  } else if (command == "model-reply") {
    Shell::instance().models.take_reply(Json::parse(argument));
  } else if (command == "pack-failed") {
    app().tell(Message{"app.pack-failed", {{"detail", std::string(argument)}}});
  } else if (command == "open-map") {
    app().open_map();
  } else if (command == "stop-presenting") {
    app().workspace().set_view("present", false);
  } else if (command == "prefer") {
    prefer(Json::parse(argument));
  } else {
    return run_transfer(Shell::instance(), command, argument);
  }
  return "";
}

}  // namespace

// The answer starts with "+", or with "-" for a refusal, and lasts until the next call.
DIKKAT_EXPORT const char* dikkat_call(const char* command, const char* argument) {
  static std::string answer;
  try {
    answer = "+" + run_command(command, argument);
  } catch (const Refusal& refusal) {
    answer = "-" + Messages(app().language())(refusal.message());
  } catch (const std::bad_alloc&) {
    answer = "-" + app().messages()("status.no-memory");
  } catch (const std::exception& error) {
    answer = std::string("-") + error.what();
  }
  return answer.c_str();
}

}  // namespace dikkat
