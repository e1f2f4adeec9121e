// Everything that passes text between the page and the core: a command's name and one argument in, one text out.
#include <cstdio>

#include "format/json.hpp"
#include "format/trace_json.hpp"
#include "shell.hpp"

namespace dikkat {
namespace {

App& app() { return Shell::instance().app; }

std::string css_color(Color color) {
  std::array<char, 8> text{};
  std::snprintf(text.data(), text.size(), "#%02x%02x%02x", color & 0xFFU, color >> 8U & 0xFFU, color >> 16U & 0xFFU);
  return text.data();
}

std::string appearance() {
  const Theme& theme = app().theme();
  const Messages text(app().language(), app().workspace().lab().id);
  Json json;
  json["language"] = app().language();
  json["title"] = text("name") + " · " + text("app.name");
  json["description"] = text("title") + ". " + text("try");
  json["dark"] = &theme == &dark_theme();
  for (const auto& [name, color] : {std::pair("page", theme.page),
                                    {"card", theme.card},
                                    {"text", theme.text},
                                    {"accent", theme.accent},
                                    {"danger", theme.danger}}) {
    json["colors"][name] = css_color(color);
  }
  return json.dump();
}

std::string trace() {
  Workspace& workspace = app().workspace();
  workspace.pause_work(false);
  while (!workspace.up_to_date()) workspace.work(Milliseconds::max());
  return trace_to_json(*workspace.trace(), app().language());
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

std::string run_command(std::string_view command, std::string_view argument) {
  if (command == "scene") return scene_to_json(app().workspace().scene());
  if (command == "link") return scene_to_link(app().workspace().scene());
  if (command == "trace") return trace();
  if (command == "locate") return locate(argument);
  if (command == "appearance") return appearance();
  if (command == "text") return Messages(app().language(), app().workspace().lab().id)(argument);
  if (command == "load") {
    app().load(scene_from_json(argument));
  } else if (command == "open-link") {
    open_link(argument);
  } else if (command == "prefer-language") {
    Shell::instance().language = argument;
  } else if (command == "prefer-theme") {
    Shell::instance().dark = argument == "dark";
  } else {
    throw std::logic_error("no such command");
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
