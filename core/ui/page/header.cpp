#include "labs/registry.hpp"
#include "ui/page/page.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat {
namespace {

constexpr float kHeight = 52;
constexpr float kTabPadding = 8;

std::string tab_label(const Ui& ui, const Lab& lab) { return Messages(ui.language, lab.id)("name"); }

float tab_width(const Ui& ui, const Lab& lab) { return text_width(tab_label(ui, lab), font::kLabel) + 2 * kTabPadding; }

void draw_tabs(Ui& ui, Rect bar, float spare) {
  for (const Lab& lab : labs()) {
    const Rect tab = cut_left(bar, tab_width(ui, lab) + std::floor(std::min(spare / real(labs().size()), 10.0F)));
    const bool current = &lab == &ui.workspace.lab();
    const Hit hit = ui.item("lab", lab.id, tab);
    if (hit.clicked) ui.requests.lab_to_open = &lab;
    hit.point();
    const Color resting = hit.hovered ? ui.theme.text : ui.theme.muted;
    ui.paint.label(tab, tab_label(ui, lab), font::kLabel.bolder(current), current ? ui.theme.accent : resting,
                   Align::kCenter);
    if (current) ui.paint.fill({tab.min.x + 4, tab.max.y - 3, tab.max.x - 4, tab.max.y}, ui.theme.accent, 1);
    ui.focus_ring(hit, inset(tab, 4, 12), 5);
  }
}

void draw_lab_menu(Ui& ui, const Rect& room) {
  const Button opener{
      .name = "lab", .label = tab_label(ui, ui.workspace.lab()), .trailing = Icon::kDown, .look = Look::kSoft};
  const Rect rect =
      box(room.min.x, room.center().y - kControlHeight / 2, std::min(opener.width(), room.width()), kControlHeight);
  menu(ui, rect, opener, [&] {
    std::vector<MenuItem> items;
    for (const Lab& lab : labs()) {
      items.push_back(
          {{lab.id, tab_label(ui, lab), &lab == &ui.workspace.lab()}, [&] { ui.requests.lab_to_open = &lab; }});
    }
    return items;
  });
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
        {{code, language_name(code), code == ui.language}, [&ui, code] { ui.workspace.set_view("lang", code); }});
  }
  return items;
}

// The first is the last to be folded away.
std::vector<Action> actions(Ui& ui) {
  const auto icon_button = [&](const std::string& name, Icon icon, bool enabled) {
    return Button{
        .name = name, .icon = icon, .look = Look::kQuiet, .enabled = enabled, .tip = ui.text("action." + name)};
  };
  Workspace& workspace = ui.workspace;
  Editor& editor = ui.editor;
  const auto afresh = [&](void (Workspace::*change)()) {
    return [&workspace, &editor, change] { editor.start_afresh(workspace, [&] { (workspace.*change)(); }); };
  };
  const bool dark = &ui.theme == &dark_theme();
  // Choosing what the system prefers goes back to following it.
  const std::string other_theme = dark ? "light" : "dark";
  const std::string next_theme = dark != ui.platform.prefers_dark() ? "auto" : other_theme;
  return {
      {icon_button("undo", Icon::kUndo, editor.can_undo(workspace)), [&workspace, &editor] { editor.undo(workspace); }},
      {icon_button("redo", Icon::kRedo, workspace.can_redo()), afresh(&Workspace::redo)},
      {icon_button("reset", Icon::kReset, true), afresh(&Workspace::reset)},
      {icon_button("theme", Icon::kTheme, true), [&ui, next_theme] { ui.workspace.set_view("theme", next_theme); }},
      {{.name = "lang", .label = ui.text("app.language-code"), .look = Look::kQuiet},
       {},
       [&ui] { return language_items(ui); }},
  };
}

// Keeps the first few actions, and gathers the others in a menu with the platform's commands.
void fold(Ui& ui, std::vector<Action>& all, int kept, const Words& commands) {
  const std::vector<Action> rest(all.begin() + kept, all.end());
  all.resize(kept);
  const auto items = [&ui, rest, commands] {
    std::vector<MenuItem> list;
    for (const Action& action : rest) {
      if (action.items) {
        for (MenuItem& item : action.items()) list.push_back(std::move(item));
      } else if (action.button.enabled) {
        list.push_back({{action.button.name, action.button.tip}, action.run});
      }
    }
    list.push_back({{"path", ui.text("action.path")}, [&ui] {
                      ui.memory.of<PathCard>().open = true;
                      ui.requests.to_reveal = Rect(0, -1e6F, 1, -1e6F);
                    }});
    for (const std::string& command : commands) {
      list.push_back(
          {{command, ui.text("action." + command)}, [&ui, command] { ui.platform.run_command(command, ""); }});
    }
    return list;
  };
  all.push_back(
      {{.name = "more", .icon = Icon::kMore, .look = Look::kQuiet, .tip = ui.text("action.more")}, {}, items});
}

float draw_bar(Ui& ui, const Rect& whole) {
  ui.paint.fill(whole, ui.theme.card, 0);
  ui.paint.fill(box(0, kHeight - 1, whole.width(), 1), ui.theme.border, 0);
  const bool phone = whole.width() < 620;
  Rect bar = inset(whole, phone ? 10 : 18, 0);
  const std::string brand = ui.text("app.name");
  ui.paint.label(cut_left(bar, text_width(brand, font::kTitle) + (phone ? 12 : 20)), brand, font::kTitle,
                 ui.theme.text);

  std::vector<Action> all = actions(ui);
  Words commands = ui.platform.commands();
  const bool share_button = !phone && std::erase(commands, "share") > 0;
  fold(ui, all, phone ? 1 : count_of(all), commands);
  if (share_button) {
    all.push_back({{.name = "share", .label = ui.text("action.share"), .look = Look::kPrimary},
                   [&ui] { ui.platform.run_command("share", ""); }});
  }
  float width = 0;
  for (const Action& action : all) width += action.button.width() + 4;
  Rect tools = inset(cut_right(bar, width), 0, (kHeight - kControlHeight) / 2);

  float tabs = 0;
  for (const Lab& lab : labs()) tabs += tab_width(ui, lab);
  tabs <= bar.width() ? draw_tabs(ui, bar, bar.width() - tabs) : draw_lab_menu(ui, bar);

  for (const Action& action : all) {
    cut_left(tools, 4);
    const Rect rect = cut_left(tools, action.button.width());
    if (action.items) {
      menu(ui, rect, action.button, action.items);
    } else if (button(ui, rect, action.button)) {
      action.run();
    }
  }
  return kHeight;
}

}  // namespace

float draw_header(Ui& ui) {
  const Rect whole = box(0, 0, ui.viewport.width(), kHeight);
  const Layer layer(ui, "header", whole);
  return draw_bar(ui, whole);
}

}  // namespace dikkat
