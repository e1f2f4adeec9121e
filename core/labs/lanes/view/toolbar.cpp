// The row above the picture: the text, Write next, the model, the learner's changes and the level.
#include <algorithm>
#include <ranges>
#include <utility>

#include "format/value_text.hpp"
#include "labs/lanes/view/picture.hpp"
#include "library/catalogue.hpp"
#include "ui/widgets/menu.hpp"

namespace dikkat::lanes {
namespace {

constexpr float kFieldHeight = 44;
constexpr float kRowGap = 6;
constexpr float kOneRow = 900;  // from this width on, the text stands beside the rest

// A teacher who chooses what to show chooses the controls too.
bool has_controls(const Context& context, const LanesSpec& spec) {
  return !spec.controls.text.empty() && context.workspace.view().words("show").empty();
}

bool has_second_row(const Context& context, const LanesSpec& spec) {
  return has_controls(context, spec) && context.params().has("other_prompt") &&
         (state_of(context).second_prompt || !context.params().text("other_prompt").empty());
}

// Returns what the field shows. The platform lays its own editor over it while it is typed in.
std::string take_typing(Ui& ui, const std::string& name, const Rect& rect) {
  const Hit hit = ui.item(name, "", rect);
  if (hit.clicked || hit.tabbed_to) ui.editor.open(name);
  if (hit.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  const auto apply = [&workspace = ui.workspace, name](const std::string& text) { workspace.type(name, text); };
  const std::string shown = ui.editor.show(
      {name, ui.input.zoom.to_screen(rect), plain_text(ui.params().parameter(name), ui.params().value(name)),
       ui.text("param." + name + ".label"), false, false, apply},
      ui.workspace, ui.platform, ui.theme);
  ui.focus_ring(hit, rect, kControlRadius);
  ui.places.note_control(name, ui.input.zoom.to_screen(rect));
  if (const Message* problem = ui.editor.problem(name))
    tooltip(ui, rect, ui.text(*problem), ui.theme.danger, ui.theme.ink_on(ui.theme.danger));
  return shown;
}

// As many of its last characters as fit. Only those are measured, since a long text has glyphs that are never shown.
std::string ending_that_fits(std::string_view text, Font font, float width) {
  std::size_t start = text.size();
  while (start > 0) {
    std::size_t before = start - 1;
    while (before > 0 && (static_cast<unsigned char>(text[before]) & 0xC0U) == 0x80) --before;
    if (text_width(text.substr(before), font) > width) break;
    start = before;
  }
  return std::string(text.substr(start));
}

// The text, and after it what the model has written and would write next. If that is too long, its end is shown.
void paint_text(Ui& ui, const Rect& room, const std::string& text, const std::string& written, const std::string& next,
                Font font) {
  std::vector<std::tuple<std::string, Font, Color>> pieces{{replaced(text, "\n", "↵"), font, ui.theme.text},
                                                           {replaced(written, "\n", "↵"), font, ui.theme.accent},
                                                           {replaced(next, "\n", "↵"), font.bolder(), ui.theme.accent}};
  float left = room.width() - text_width("…", font);
  for (auto& [piece, face, color] : std::views::reverse(pieces)) {
    const std::string end = left > 0 ? ending_that_fits(piece, face, left) : "";
    const bool is_cut = left > 0 && end.size() < piece.size();
    left = is_cut ? 0 : left - text_width(end, face);
    piece = is_cut ? "…" + end : end;
  }
  float x = room.min.x;
  for (const auto& [piece, face, color] : pieces) {
    if (!piece.empty()) ui.paint.text({x, room.center().y - face.line() / 2}, piece, face, color, false);
    x += text_width(piece, face);
  }
}

void draw_writing_buttons(Ui& ui, const LaneControls& controls, Rect& field, bool small) {
  const std::string& name = controls.writes;
  const double written = ui.params().number(name);
  const Trace& trace = ui.trace();
  const bool may_write = !trace.lacking && (controls.writes_past_limit ||
                                            written < control_maximum(ui.workspace, ui.params().parameter(name)));
  const Button write{.name = kName,
                     .part = "write",
                     .label = small ? "" : ui.text("lanes.write"),
                     .icon = Icon::kPlay,
                     .look = Look::kPrimary,
                     .enabled = may_write,
                     .tip = small ? ui.text("lanes.write") : ""};
  const Rect place = inset(cut_right(field, write.width() + (small ? 14.0F : 10.0F)), 5, 5);
  if (button(ui, place,
             may_write ? write
                       : Button{write.name, write.part, write.label, write.icon, Icon::kNone, Look::kOutlined, false}))
    ui.set(name, written + 1);
  const Button rewind{
      .name = kName, .part = "rewind", .icon = Icon::kRewind, .look = Look::kQuiet, .tip = ui.text("action.rewind")};
  if (written > 0 && button(ui, inset(cut_right(field, 30), 0, 5), rewind)) ui.set(name, 0.0);
}

void draw_text_field(Ui& ui, const Picture& picture, const Rect& rect) {
  const LanesSpec& spec = picture.spec;
  const std::string& name = spec.controls.text;
  ui.paint.fill(rect, ui.theme.card, 11);
  ui.paint.outline(rect, ui.editor.problem(name) != nullptr ? ui.theme.danger : ui.theme.field_border, 11, 1);
  Rect field = rect;
  if (!spec.controls.writes.empty()) draw_writing_buttons(ui, spec.controls, field, rect.width() < 480);
  // The text's place is what the others leave, but Tab comes to it first.
  const TabGroup group = std::exchange(ui.input.tab_group, std::min(ui.input.tab_group, TabGroup::kCause));
  const std::string shown = take_typing(ui, name, inset(field, 2, 3));
  ui.input.tab_group = group;
  const bool is_current = picture.trace.params().same(ui.params(), name) && ui.editor.problem(name) == nullptr;
  const Font font{rect.width() < 480 ? font::kFormula.size : font::kTitle.size};
  if (shown.empty()) return ui.paint.label(inset(field, 14, 0), ui.text("lanes.type"), font, ui.theme.muted);
  paint_text(ui, {field.min + Point(13, 0), field.max - Point(4, 0)}, shown, is_current ? spec.written_text : "",
             is_current && !picture.writing ? spec.next_text : "", font);
}

void draw_second_prompt(Ui& ui, Picture& picture, Rect row) {
  const Button close{
      .name = kName, .part = "no-second", .icon = Icon::kClose, .look = Look::kQuiet, .tip = ui.text("action.close")};
  if (!picture.plan.narrow) row.max.x = std::min(row.max.x, 900.0F);
  if (button(ui, cut_right(row, 32), close)) {
    picture.state.second_prompt = false;
    assign(ui, {{"other_prompt", std::string()}, {"patch", Words()}, {"swept", 0.0}});
  }
  const bool playing = ui.playback.playing() == "swept";
  const double cells = control_maximum(ui.workspace, ui.params().parameter("swept"));
  const bool done = cells > 0 && ui.params().number("swept") >= cells;
  const Button sweep{.name = kName,
                     .part = "sweep",
                     .label = ui.text(playing ? "lanes.stop" : (done ? "lanes.clear" : "lanes.sweep")),
                     .icon = playing ? Icon::kPause : (done ? Icon::kReset : Icon::kPlay),
                     .look = Look::kSoft,
                     .enabled = cells > 0 || playing};
  if (button(ui, cut_right(row, std::max(sweep.width(), 96.0F)), sweep)) {
    if (done || playing) {
      playing ? ui.playback.pause() : assign(ui, {{"swept", 0.0}});
    } else {
      ui.editor.attempt("swept", [&] {
        ui.workspace.set("level", std::string("model"));
        ui.playback.play("swept");
      });
    }
  }
  cut_right(row, 6);
  const std::string label = ui.text("param.other_prompt.label");
  if (!picture.plan.narrow)
    ui.paint.label(cut_left(row, text_width(label, font::kLabel) + 12), label, font::kLabel, ui.theme.text);
  ui.paint.outline(row, ui.theme.field_border, kControlRadius, 1);
  const std::string shown = take_typing(ui, "other_prompt", row);
  if (shown.empty()) ui.paint.label(inset(row, 11, 0), label, font::kBody, ui.theme.muted);
  paint_text(ui, inset(row, 11, 0), shown, "", "", font::kBody);
}

std::vector<MenuItem> model_items(Ui& ui, const std::string& name) {
  std::vector<MenuItem> items;
  for (const std::string& model : ui.params().parameter(name).choices) {
    if (model.empty()) continue;
    const double megabytes = listed_size(model, Use::kGeneration) / 1e6;
    const std::string label =
        ui.text("lanes.model", {{"model", model_label(model)}, {"size", std::to_string(std::lround(megabytes))}}) +
        ui.text.optional("lanes.model-note." + model_label(model));
    items.push_back({{model, label, model == ui.params().text(name)}, [&ui, name, model] { ui.set(name, model); }});
  }
  items.push_back({{"own", ui.text("lanes.own-model"),
                    std::ranges::none_of(items, [](const MenuItem& item) { return item.option.selected; })},
                   [&ui] { ui.platform.run_command("own-model", ""); }});
  return items;
}

std::vector<MenuItem> change_items(Ui& ui, Picture& picture) {
  constexpr int kMostListed = 12;
  std::vector<MenuItem> items;
  for (const ListedChange& change : list_changes(ui, picture)) {
    if (count_of(items) < kMostListed)
      items.push_back({{"undo." + std::to_string(items.size() + 1), "×  " + change.label},
                       [&ui, undo = change.undo] { assign(ui, undo); }});
  }
  if (!items.empty())
    items.push_back(
        {{"undo-all", ui.text("lanes.change.undo-all")}, [&ui] { assign(ui, without_changes(ui.params())); }});
  const auto go_to = [&](const char* part, const char* numbers) {
    items.push_back({{part, ui.text(std::string("lanes.try.") + part)}, [&ui, &picture, numbers] {
                       picture.open(ui, Level::kNumbers, picture.spec.opened, {{"numbers", std::string(numbers)}});
                     }});
  };
  if (ui.params().has("edits")) go_to("embedding", "embeddings");
  if (ui.params().has("edits")) go_to("query", "keys");
  if (ui.params().has("other_prompt") && has_controls(ui, picture.spec) && !has_second_row(ui, picture.spec)) {
    items.push_back({{"second", ui.text("lanes.try.second")}, [&ui, &picture] {
                       picture.state.second_prompt = true;
                       assign(ui, {{"other_prompt", picture.spec.suggested_prompt}});
                     }});
  }
  for (const ButtonSpec& action : picture.spec.controls.actions) {
    if (has_controls(ui, picture.spec))
      items.push_back({{action.name, ui.text(action.label)}, [&ui, sets = action.sets] { assign(ui, sets); }});
  }
  return items;
}

void draw_level_switch(Ui& ui, const Picture& picture, const Rect& rect) {
  std::vector<Option> options;
  for (const std::string& choice : ui.params().parameter("level").choices)
    options.push_back({choice, ui.text("param.level.choice." + choice), choice == ui.params().text("level")});
  Point corner(rect.min.x, rect.center().y - kControlHeight / 2);
  const std::optional<int> chosen = segmented(ui, "level", corner, rect.width(), options);
  if (!chosen) return;
  // What has been picked is what opens.
  const std::optional<Pick>& pick = picture.state.pick;
  if (pick && pick->stage >= 0)
    return picture.open(ui, static_cast<Level>(*chosen), picture.place_at(pick->stage, pick->to));
  ui.set("level", options[*chosen].part);
}

// On a phone one menu has the models and the changes.
void draw_menus(Ui& ui, Picture& picture, Rect& row) {
  const LanesSpec& spec = picture.spec;
  const bool chooses = has_controls(ui, spec) && !spec.controls.model.empty();
  const bool edits = ui.params().has("edits") || picture.changes.count() > 0;
  const int count = picture.changes.count();
  const auto place = [&](float width) {
    return inset(cut_right(row, width + 8), 4, (row.height() - kControlHeight) / 2);
  };
  if (picture.plan.narrow) {
    if (!chooses && !edits) return;
    const Button more{.name = "changes",
                      .label = count > 0 ? std::to_string(count) : "",
                      .icon = Icon::kMore,
                      .look = count > 0 ? Look::kSoft : Look::kOutlined};
    return menu(ui, place(more.width()), more, [&] {
      std::vector<MenuItem> items = change_items(ui, picture);
      if (chooses) std::ranges::move(model_items(ui, spec.controls.model), std::back_inserter(items));
      return items;
    });
  }
  const Button changes{
      .name = "changes",
      .label = ui.text(count > 0 ? "lanes.changes" : "lanes.change-it", {{"count", std::to_string(count)}}),
      .trailing = Icon::kDown,
      .look = count > 0 ? Look::kSoft : Look::kOutlined};
  if (edits) menu(ui, place(std::max(changes.width(), 132.0F)), changes, [&] { return change_items(ui, picture); });
  const Button models{.name = "models", .label = ui.text(spec.source), .trailing = Icon::kDown};
  if (chooses)
    menu(ui, place(std::min({std::max(models.width(), 200.0F), 340.0F, row.width() - 8})), models,
         [&] { return model_items(ui, spec.controls.model); });
  const float source = text_width(models.label, font::kSmall) + 20;
  const bool shares_row = has_controls(ui, spec) && picture.plan.toolbar.width() >= kOneRow;
  if (!chooses && source + (shares_row ? 280.0F : 0.0F) <= row.width())
    ui.paint.label(cut_right(row, source), models.label, font::kSmall, ui.theme.muted, Align::kCenter);
}

}  // namespace

float toolbar_height(const Context& context, const LanesSpec& spec, float width) {
  if (context.is_export) return 30;
  if (!has_controls(context, spec)) return kControlHeight;
  return kFieldHeight + (width < kOneRow ? kRowGap + kControlHeight : 0) +
         (has_second_row(context, spec) ? kRowGap + kControlHeight : 0);
}

void draw_toolbar(Ui& ui, Picture& picture) {
  const Rect& whole = picture.plan.toolbar;
  const bool has_text = has_controls(ui, picture.spec);
  const bool beside = whole.width() >= kOneRow;
  const bool second = has_second_row(ui, picture.spec);
  const Rect field = box(whole.min, whole.width(), kFieldHeight);
  Rect row = has_text && beside ? field : box(0, whole.max.y - kControlHeight, whole.width(), kControlHeight);
  const float switch_width = std::min(whole.width() * 0.25F + 60, 340.0F);
  const Rect levels = picture.plan.narrow ? Rect() : cut_right(row, switch_width);
  if (!picture.plan.narrow) cut_right(row, 4);
  draw_menus(ui, picture, row);
  draw_level_switch(ui, picture, picture.plan.narrow ? row : levels);
  if (has_text) draw_text_field(ui, picture, beside ? Rect(row.min, row.max - Point(4, 0)) : field);
  if (second) draw_second_prompt(ui, picture, box(0, kFieldHeight + kRowGap, whole.width(), kControlHeight));
}

void paint_heading(Ui& ui, const Picture& picture) {
  const LanesSpec& spec = picture.spec;
  Rect row = picture.plan.toolbar;
  const std::string source = ui.text(spec.source);
  ui.paint.label(cut_right(row, text_width(source, font::kSmall) + 1), source, font::kSmall, ui.theme.muted);
  const Params& params = picture.trace.params();
  if (!spec.controls.text.empty())
    paint_text(ui, inset(row, 4, 0), plain_text(params.parameter(spec.controls.text), params.value(spec.controls.text)),
               spec.written_text, spec.next_text, {font::kTitle.size});
}

}  // namespace dikkat::lanes
