#include "labs/registry.hpp"
#include "ui/page/page.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

std::string lab_name(const Ui& ui, const Lab& lab) { return Messages(ui.language, lab.id)("name"); }

std::string place_name(const Ui& ui) {
  return ui.session.lesson.in_first_hour() ? ui.text("map.first-hour") : lab_name(ui, ui.workspace.lab());
}

Button lab_opener(const Ui& ui, bool on_map) {
  return {.name = "lab",
          .label = on_map ? ui.text("map.labs") : place_name(ui),
          .trailing = Icon::kDown,
          .look = on_map ? Look::kQuiet : Look::kSoft};
}

void draw_lab_menu(Ui& ui, const Rect& room, bool on_map) {
  const Button opener = lab_opener(ui, on_map);
  const Rect rect =
      box(room.min.x, room.center().y - kControlHeight / 2, std::min(opener.width(), room.width()), kControlHeight);
  // `locate('lab', id)` opens the list, and a guide that points at a lab rings its button.
  const Words& sought = ui.locator.path();
  const bool wanted =
      sought.size() == 2 && sought.front() == "lab" && std::ranges::count(labs(), sought.back(), &Lab::id) > 0;
  if (wanted) ui.locator.for_guide() ? ui.found(rect) : open_menu(ui, "lab");
  if (!sought.empty() && sought.front() != "lab" && !ui.locator.for_guide()) close_menu(ui, "lab");
  menu(ui, rect, opener, [&] {
    const bool in_first_hour = !on_map && ui.session.lesson.in_first_hour();
    std::vector<MenuItem> items{{{std::string(kFirstHour), ui.text("map.first-hour"), in_first_hour},
                                 [&ui] { ui.requests.first_hour_to_open = true; }}};
    for (const Lab& lab : labs()) {
      items.push_back({{lab.id, lab_name(ui, lab), !on_map && !in_first_hour && &lab == &ui.workspace.lab()}, [&] {
                         ui.requests.lab_to_open = &lab;
                         ui.requests.from_menu = true;
                       }});
    }
    return items;
  });
}

// The mini-map, which leads back to the map. Cuts its room off `bar`.
void draw_way_back(Ui& ui, Rect& bar, bool with_name) {
  const std::string name = with_name ? ui.text("map.name") : "";
  const float words = with_name ? text_width(name, font::kLabel) + 10 : 0;
  const Rect rect = inset(cut_left(bar, kMiniMapSize.x + words + 14), 0, 7);
  const Hit hit = ui.item("map", "open", rect);
  hit.point();
  ui.requests.map_to_open = ui.requests.map_to_open || hit.clicked;
  if (hit.hovered && !Input::touch()) ui.paint.fill(rect, ui.theme.track, kControlRadius);
  draw_mini_map(ui, ui.workspace.lab(), floored({rect.min.x + 7, rect.center().y - kMiniMapSize.y / 2}));
  ui.paint.label(inset(rect, 7, 0), name, font::kLabel, ui.theme.accent, Align::kRight);
  ui.focus_ring(hit, rect, kControlRadius);
}

// Dikkat, Map / chapter / lab. What does not fit is left out, the chapter first.
void draw_trail(Ui& ui, Rect bar, bool on_map) {
  const std::string brand = ui.text("app.name");
  const std::string chapter = "/   " + ui.text("chapter." + ui.workspace.lab().chapter + ".title") + "   /";
  const float brand_room = text_width(brand, font::kTitle) + 14;
  const float chapter_room = text_width(chapter, font::kBody) + 18;
  const float spare = bar.width() - lab_opener(ui, on_map).width() - (on_map ? 0 : kMiniMapSize.x + 18);
  if (spare >= brand_room) ui.paint.label(cut_left(bar, brand_room), brand, font::kTitle, ui.theme.text);
  if (!on_map) {
    draw_way_back(ui, bar, spare >= brand_room + 60);
    cut_left(bar, 4);
    if (spare >= brand_room + 60 + chapter_room && !ui.session.lesson.in_first_hour())
      ui.paint.label(cut_left(bar, chapter_room - 6), chapter, font::kBody, ui.theme.muted);
  }
  draw_lab_menu(ui, bar, on_map);
}

struct Action {
  Button button;
  std::function<void()> run;
  std::function<std::vector<MenuItem>()> items;  // for an action that opens a menu
};

std::vector<MenuItem> language_items(Ui& ui) {
  std::vector<MenuItem> items;
  for (const std::string& code : languages()) {
    items.push_back(
        {{code, language_info(code).name, code == ui.language}, [&ui, code] { ui.workspace.set_view("lang", code); }});
  }
  return items;
}

// In order of importance: on a narrow screen the later ones go into the menu first.
std::vector<Action> actions(Ui& ui, LearnerSession& session) {
  const auto icon_button = [&](const std::string& name, Icon icon, bool enabled) {
    return Button{
        .name = name, .icon = icon, .look = Look::kQuiet, .enabled = enabled, .tip = ui.text("action." + name)};
  };
  Workspace& workspace = session.workspace;
  Editor& editor = ui.editor;
  const auto afresh = [&](const std::function<void()>& change) {
    return [&workspace, &editor, change] { editor.replace_scene(workspace, change); };
  };
  const bool dark = &ui.theme == &dark_theme();
  // Choosing what the system prefers goes back to following it.
  const std::string other_theme = dark ? "light" : "dark";
  const std::string next_theme = dark != ui.platform.prefers_dark() ? "auto" : other_theme;
  return {
      {icon_button("undo", Icon::kUndo, editor.can_undo(workspace)), [&workspace, &editor] { editor.undo(workspace); }},
      {icon_button("redo", Icon::kRedo, workspace.can_redo()), afresh([&workspace] { workspace.redo(); })},
      {icon_button("reset", Icon::kReset, true), afresh([&session] { session.lesson.reset(); })},
      {icon_button("theme", Icon::kTheme, true), [&ui, next_theme] { ui.workspace.set_view("theme", next_theme); }},
      {{.name = "lang", .label = language_info(ui.language).short_name, .look = Look::kQuiet},
       {},
       [&ui] { return language_items(ui); }},
  };
}

// Keeps the first few actions, and gathers the others in a menu with the platform's commands.
void fold(Ui& ui, std::vector<Action>& all, int kept, const Words& commands, bool on_map) {
  const std::vector<Action> rest(all.begin() + kept, all.end());
  all.resize(kept);
  const auto items = [&ui, rest, commands, on_map] {
    std::vector<MenuItem> list;
    for (const Action& action : rest) {
      if (action.items) {
        for (MenuItem& item : action.items()) list.push_back(std::move(item));
      } else if (action.button.enabled) {
        list.push_back({{action.button.name, action.button.tip}, action.run});
      }
    }
    if (ui.narrow()) list.push_back({{"present", ui.text("action.present")}, [&ui] { start_presenting(ui); }});
    if (!on_map) list.push_back({{"path", ui.text("action.path")}, [&ui] { ui.requests.map_to_open = true; }});
    for (const std::string& command : commands) {
      list.push_back(
          {{command, ui.text("action." + command)}, [&ui, command] { ui.platform.run_command(command, ""); }});
    }
    return list;
  };
  all.push_back(
      {{.name = "more", .icon = Icon::kMore, .look = Look::kQuiet, .tip = ui.text("action.more")}, {}, items});
}

float draw_bar(Ui& ui, const Rect& whole, LearnerSession* map) {
  const bool on_map = map != nullptr;
  ui.paint.fill(whole, ui.theme.card, 0);
  ui.paint.fill(box(0, kHeaderHeight - 1, whole.width(), 1), ui.theme.border, 0);
  const bool phone = whole.width() < 620;
  Rect bar = inset(whole, phone ? 10 : 18, 0);

  std::vector<Action> all = actions(ui, on_map ? *map : ui.session);
  Words commands = ui.platform.commands();
  // The others are about a lab's scene.
  if (on_map)
    std::erase_if(commands, [](const std::string& command) { return command != "teachers" && command != "text-view"; });
  const bool share_button = !phone && std::erase(commands, "share") > 0;
  // A first visitor looks for the language, so on a phone the map keeps that in sight, beside Undo.
  if (on_map && phone) std::rotate(all.begin() + 1, all.end() - 1, all.end());
  if (!on_map || ui.narrow() || !commands.empty())
    fold(ui, all, phone ? 1 + (on_map ? 1 : 0) : count_of(all), commands, on_map);
  if (!ui.narrow()) {
    all.push_back({{.name = "present", .label = ui.text("action.present"), .look = Look::kSoft},
                   [&ui] { start_presenting(ui); }});
  }
  if (share_button) {
    all.push_back({{.name = "share", .label = ui.text("action.share"), .look = Look::kPrimary},
                   [&ui] { ui.platform.run_command("share", ""); }});
  }
  float width = 0;
  for (const Action& action : all) width += action.button.width() + 4;
  Rect tools = inset(cut_right(bar, width), 0, (kHeaderHeight - kControlHeight) / 2);

  draw_trail(ui, bar, on_map);

  for (const Action& action : all) {
    cut_left(tools, 4);
    const Rect rect = cut_left(tools, action.button.width());
    if (action.items) {
      menu(ui, rect, action.button, action.items);
    } else if (button(ui, rect, action.button)) {
      action.run();
    }
  }
  return kHeaderHeight;
}

}  // namespace

float draw_header(Ui& ui, LearnerSession* map) {
  const Rect whole = box(0, 0, ui.viewport.width(), kHeaderHeight);
  const Layer layer(ui, "header", whole);
  return draw_bar(ui, whole, map);
}

}  // namespace dikkat
