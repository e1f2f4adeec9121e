// Everything that passes text between the page and the core: a command's name and one argument in, one text out.
#include "actions.hpp"
#include "format/json.hpp"
#include "format/trace_json.hpp"
#include "labs/registry.hpp"
#include "shell.hpp"
#include "transfers.hpp"

namespace dikkat {
namespace {

App& app() { return Shell::instance().app; }

std::string appearance() {
  const Theme& theme = app().theme();
  const Messages text = app().messages();
  Json json;
  json["language"] = app().language();
  json["title"] = text("name") + " · " + text("app.name");
  json["description"] = text("title") + ". " + text("try");
  json["textView"] = app().workspace().view().text("interface") == "text";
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

std::string locate(std::string_view path) {
  const Words parts = parse_json(path, "locate");
  const std::optional<Rect> rect = app().locate(parts);
  if (!rect) throw Refusal(excerpt(join(parts, ", ")), "not-on-page");
  Json json;
  json["x"] = rect->Min.x;
  json["y"] = rect->Min.y;
  json["width"] = rect->GetWidth();
  json["height"] = rect->GetHeight();
  return json.dump();
}

// A bad link has no caller to tell, so the page says what is wrong with it.
void open_link(std::string_view link) {
  try {
    app().load(scene_from_link(link));
  } catch (const Refusal& refusal) {
    app().alert(refusal);
  }
}

std::string progress() {
  const Workspace& workspace = app().workspace();
  Json json;
  json["solved"] = workspace.solved();
  json["here"] = shows_part(workspace.view(), "guide") ? workspace.exercises(workspace.lab()) : Words();
  for (const Lab& lab : labs()) {
    for (const std::string& id : workspace.exercises(lab)) json["all"].push_back(id);
  }
  return json.dump();
}

std::string other_links() {
  Json links = Json::array();
  for (const Scene& scene : app().workspace().other_scenes()) links.push_back(scene_to_link(scene));
  return links.dump();
}

void prefer(const Json& system) {
  Shell& shell = Shell::instance();
  shell.language = system.at("language");
  shell.dark = system.at("dark");
  shell.framed = system.at("framed");
  app().workspace().reduced_motion = system.at("reducedMotion");
}

std::string run_command(std::string_view command, std::string_view argument) {
  if (command == "scene") return scene_to_json(app().workspace().scene());
  if (command == "link") return scene_to_link(argument.empty() ? app().workspace().scene() : scene_from_json(argument));
  if (command == "other-links") return other_links();
  if (command == "trace") return trace_to_json(app().workspace().finish(), app().language());
  if (command == "locate") return locate(argument);
  if (command == "appearance") return appearance();
  if (command == "outline") return outline(app(), Json::parse(argument));
  if (command == "progress") return progress();
  if (command == "text") return app().messages()(argument);
  if (command == "load") {
    app().load(scene_from_json(argument));
  } else if (command == "open-link") {
    open_link(argument);
  } else if (command == "restore") {
    app().workspace().restore(scene_from_link(argument));
  } else if (command == "act") {
    act(app(), Json::parse(argument));
  } else if (command == "mark-solved") {
    app().workspace().mark_solved(std::string(argument));
  } else if (command == "show-path") {
    app().show_path();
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
  } catch (const std::exception& error) {
    answer = std::string("-") + error.what();
  }
  return answer.c_str();
}

}  // namespace dikkat
