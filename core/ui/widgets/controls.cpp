#include "ui/widgets/controls.hpp"

#include <algorithm>

#include "format/value_text.hpp"
#include "library/catalogue.hpp"
#include "text/numbers.hpp"
#include "ui/control_plan.hpp"
#include "ui/shown_layout.hpp"
#include "ui/widgets/slider.hpp"

namespace dikkat {
namespace {

constexpr float kLabelHeight = 24;
constexpr float kTimelineWidth = 330;  // from here on, Play stands beside its slider
constexpr int kMostButtons = 17;

std::string label_of(const Ui& ui, const Parameter& parameter) { return ui.text("param." + parameter.name + ".label"); }

// Beside its own control, a refusal calls a parameter by its label.
std::string by_label(const Ui& ui, const Parameter& parameter, Message problem) {
  for (auto& [fact, value] : problem.facts) {
    if (fact == "name" && value == parameter.name) value = "“" + label_of(ui, parameter) + "”";
  }
  return ui.text(problem);
}

void draw_frame(Ui& ui, const Parameter& parameter, const Rect& rect) {
  const bool refused = ui.editor.problem(parameter.name) != nullptr;
  ui.paint.outline(rect, refused ? ui.theme.danger : ui.theme.field_border, kControlRadius, 1);
}

void text_field(Ui& ui, const Parameter& parameter, const std::string& part, const Rect& rect, Align align) {
  const bool multiline = parameter.kind == Kind::kLines;
  const Hit hit = ui.item(parameter.name, part, rect);
  if (hit.clicked || hit.tabbed_to) ui.editor.open(parameter.name);
  if (hit.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  const Field field{
      parameter.name,
      ui.input.zoom.to_screen(rect),
      plain_text(parameter, ui.params().value(parameter.name)),
      label_of(ui, parameter),
      multiline,
      parameter.is_number(),
      [&workspace = ui.workspace, name = parameter.name](const std::string& text) { workspace.type(name, text); },
      !parameter.choices.empty()};
  const std::string shown = ui.editor.show(field, ui.workspace, ui.platform, ui.theme);
  if (shown.empty() && !multiline) {
    ui.paint.label(inset(rect, 11, 0), ui.text.optional("param." + parameter.name + ".placeholder"), font::kBody,
                   ui.theme.muted);
  } else if (multiline) {
    Rect line = box(rect.min + Point(11, 7), rect.width() - 22, font::kBody.leading());
    const int room = static_cast<int>((rect.height() - 12) / line.height());
    // Only their starts are shown, and measuring the rest would load every glyph of a long text.
    std::vector<std::string_view> rows;
    for (std::string_view rest = shown; !rest.empty() && count_of(rows) <= room;) {
      rows.push_back(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(rest.size(), rows.back().size() + 1));
    }
    for (int i = 0; i < std::min(room, count_of(rows)); ++i, line.move_by({0, line.height()})) {
      ui.paint.label(line, i + 1 == room && count_of(rows) > room ? "…" : rows[i], font::kBody, ui.theme.text);
    }
  } else {
    const std::string* word =
        parameter.is_number() ? ui.text.find("param." + parameter.name + ".choice." + shown) : nullptr;
    ui.paint.label(inset(rect, align == Align::kLeft ? 11 : 2, 0), word != nullptr ? *word : shown, font::kBody,
                   ui.theme.text, align);
  }
  ui.focus_ring(hit, rect, kControlRadius);
}

// The next value in `direction` that the lab accepts.
void step(Ui& ui, const Parameter& parameter, int direction) {
  const double value = ui.params().number(parameter.name);
  for (int distance = 1; distance <= limit::kHeads; ++distance) {
    if (ui.set(parameter.name, value + direction * distance)) return;
  }
  ui.set(parameter.name, value + direction);
}

void stepper(Ui& ui, const Parameter& parameter, Rect rect) {
  const double value = ui.params().number(parameter.name);
  draw_frame(ui, parameter, rect);
  const Rect down = inset(cut_left(rect, kControlHeight), 2);
  const Rect up = inset(cut_right(rect, kControlHeight), 2);
  Button nudge{.name = parameter.name,
               .part = "down",
               .icon = Icon::kMinus,
               .look = Look::kQuiet,
               .enabled = value > parameter.low};
  if (button(ui, down, nudge)) step(ui, parameter, -1);
  text_field(ui, parameter, "", rect, Align::kCenter);
  nudge.part = "up";
  nudge.icon = Icon::kPlus;
  nudge.enabled = value < top_of(ui.workspace, parameter);
  if (button(ui, up, nudge)) step(ui, parameter, 1);
}

void seed_control(Ui& ui, const Parameter& parameter, Rect rect) {
  const Button shuffle{.name = parameter.name, .part = "shuffle", .label = ui.text("action.shuffle")};
  const Rect shuffle_rect = cut_right(rect, shuffle.width());
  cut_right(rect, 8);
  stepper(ui, parameter, rect);
  // A step of a full-period congruential generator: never the same seed again, and short enough to copy.
  const std::uint64_t next = (ui.params().seed(parameter.name) % 100'000 * 48'261 + 7'919) % 100'000;
  if (button(ui, shuffle_rect, shuffle)) ui.set(parameter.name, static_cast<double>(next));
}

void transport(Ui& ui, const Parameter& parameter, Rect rect) {
  const std::string& name = parameter.name;
  const double value = ui.params().number(name);
  const bool playing = ui.playback.playing() == name;
  const std::string verb =
      ui.text.find("param." + name + ".play") != nullptr ? "param." + name + ".play" : "action.play";
  const Rect rewind_rect = cut_right(rect, 42);
  cut_right(rect, 6);
  const Rect step_rect = cut_right(rect, 42);
  cut_right(rect, 6);
  const Button play{.name = name,
                    .part = "play",
                    .label = ui.text(playing ? "action.pause" : verb),
                    .icon = playing ? Icon::kPause : Icon::kPlay,
                    .look = Look::kPrimary};
  if (button(ui, rect, play)) {
    ui.editor.attempt(name, [&] { playing ? ui.playback.pause() : ui.playback.play(name); });
  }
  const double end = parameter.has_ceiling() ? top_of(ui.workspace, parameter) : parameter.high;
  if (button(
          ui, step_rect,
          {.name = name, .part = "step", .icon = Icon::kStep, .enabled = value < end, .tip = ui.text("action.step")})) {
    ui.set(name, value + 1);
    ui.requests.shows_flow = true;
  }
  if (button(ui, rewind_rect,
             {.name = name,
              .part = "reset",
              .icon = Icon::kRewind,
              .enabled = value > parameter.low,
              .tip = ui.text("action.rewind")})) {
    ui.set(name, parameter.low);
  }
}

// The numbers to offer as buttons; none if there would be too many.
std::vector<double> offered_numbers(const Ui& ui, const Parameter& parameter) {
  std::vector<double> numbers;
  if (parameter.suggestions) return parameter.suggestions(ui.params());
  if (!parameter.ceiling || parameter.play_rate > 0 || top_of(ui.workspace, parameter) - parameter.low >= 6)
    return numbers;
  for (int i = static_cast<int>(parameter.low); i <= top_of(ui.workspace, parameter); ++i) numbers.push_back(i);
  return numbers;
}

void number_buttons(Ui& ui, const Parameter& parameter, const std::vector<double>& numbers, Point& cursor,
                    float width) {
  std::vector<Option> options;
  for (const double number : numbers) {
    const std::string digits = exact_text(number);
    const std::string* word = ui.text.find("param." + parameter.name + ".choice." + digits);
    options.push_back({digits, word != nullptr ? *word : digits, number == ui.params().number(parameter.name)});
  }
  if (const auto chosen = segmented(ui, parameter.name, cursor, width, options))
    ui.set(parameter.name, numbers[*chosen]);
}

void position_chips(Ui& ui, const Parameter& parameter, Point& cursor, float width) {
  const std::span<const float> current = ui.params().matrix(parameter.name).flat();
  std::vector<Option> options;
  for (const std::string& word : ui.params().words(parameter.columns)) {
    const int position = count_of(options);
    options.push_back({std::to_string(position), word, std::ranges::count(current, real(position)) > 0});
  }
  const auto chosen = chips(ui, parameter.name, cursor, width, options, font::kSmall);
  if (!chosen) return;
  std::vector<float> positions;
  for (int i = 0; i < count_of(options); ++i) {
    if (options[i].selected != (i == *chosen)) positions.push_back(real(i));
  }
  ui.set(parameter.name, Matrix::row_vector(positions));
}

Rect take_row(Point& cursor, float width, float height) {
  cursor.y += height;
  return box(cursor.x, cursor.y - height, width, height);
}

// The names on offer, and a field for any other.
void name_control(Ui& ui, const Parameter& parameter, Point& cursor, float width) {
  std::vector<Option> options = choice_options(ui, parameter);
  const auto chosen = segmented(ui, parameter.name, cursor, width, options);
  if (chosen && *chosen < count_of(parameter.choices)) ui.set(parameter.name, parameter.choices[*chosen]);
  if (chosen == count_of(parameter.choices)) ui.editor.open(parameter.name);
  if (!options.back().selected && !ui.editor.is_open(parameter.name) && ui.editor.problem(parameter.name) == nullptr)
    return;
  cursor.y += 4;
  const Rect rect = take_row(cursor, width, kControlHeight);
  draw_frame(ui, parameter, rect);
  text_field(ui, parameter, "name", rect, Align::kLeft);
}

void flag_control(Ui& ui, const Parameter& parameter, Point& cursor, float width) {
  const std::string label = label_of(ui, parameter);
  const float text_height = paragraph_height(label, font::kBody, width - 48);
  const Rect row = take_row(cursor, width, std::max(26.0F, text_height));
  ui.paint.paragraph({row.min.x, row.center().y - text_height / 2}, width - 48, label, font::kBody, ui.theme.text);
  const bool on = ui.params().flag(parameter.name);
  if (toggle(ui, parameter.name, row, on)) ui.set(parameter.name, !on);
}

void labelled_control(Ui& ui, const Parameter& parameter, Point& cursor, float width) {
  const bool slides = parameter.slider.high != 0;
  const bool plays = parameter.play_rate > 0;
  Rect heading = take_row(cursor, width, kLabelHeight);
  heading.max.y -= 2;
  if (slides || plays) {
    const Rect value = cut_right(heading, 76);
    ui.paint.fill(value, ui.theme.track, 6);
    text_field(ui, parameter, "value", value, Align::kCenter);
  }
  ui.paint.label(heading, label_of(ui, parameter), font::kLabel, ui.theme.text);

  const std::vector<double> numbers = offered_numbers(ui, parameter);
  if (slides && plays && width >= kTimelineWidth) {
    Rect row = take_row(cursor, width, kControlHeight);
    transport(ui, parameter, cut_left(row, 206));
    Point track = row.min + Point(12, 4);
    slider(ui, parameter, track, row.width() - 12);
    return;
  }
  if (slides) slider(ui, parameter, cursor, width);
  if (plays) {
    cursor.y += 4;
    transport(ui, parameter, take_row(cursor, width, kControlHeight));
  }
  if (slides || plays) return;

  if (parameter.kind == Kind::kChoice) {
    const auto chosen = segmented(ui, parameter.name, cursor, width, choice_options(ui, parameter));
    if (chosen) ui.set(parameter.name, parameter.choices[*chosen]);
  } else if (!parameter.choices.empty()) {
    name_control(ui, parameter, cursor, width);
  } else if (!numbers.empty()) {
    number_buttons(ui, parameter, numbers, cursor, width);
  } else if (parameter.kind == Kind::kFile) {
    const std::string file = plain_text(parameter, ui.params().value(parameter.name));
    const Button open{.name = parameter.name, .label = file.empty() ? ui.text("action.choose-file") : file};
    if (button(ui, take_row(cursor, width, kControlHeight), open)) ui.platform.run_command("import", parameter.name);
  } else if (parameter.kind == Kind::kSeed) {
    seed_control(ui, parameter, take_row(cursor, width, kControlHeight));
  } else if (parameter.kind == Kind::kInteger) {
    stepper(ui, parameter, take_row(cursor, width, kControlHeight));
  } else if (parameter.kind == Kind::kIndices && ui.params().size(parameter.columns) <= kMostButtons) {
    position_chips(ui, parameter, cursor, width);
  } else {
    const Rect rect = take_row(cursor, width, parameter.kind == Kind::kLines ? 136 : kControlHeight);
    draw_frame(ui, parameter, rect);
    text_field(ui, parameter, "", rect, Align::kLeft);
  }
}

}  // namespace

std::vector<Option> choice_options(const Ui& ui, const Parameter& parameter) {
  std::vector<Option> options;
  for (const std::string& choice : parameter.choices) {
    const bool listed = parameter.kind == Kind::kText && !choice.empty();
    options.push_back({choice.empty() ? "none" : choice,
                       listed ? model_label(choice)
                              : ui.text("param." + parameter.name + ".choice." + (choice.empty() ? "none" : choice)),
                       choice == ui.params().text(parameter.name)});
  }
  if (parameter.kind == Kind::kText && !options.empty())
    options.push_back({"other", ui.text("param.model.other"), std::ranges::none_of(options, &Option::selected)});
  return options;
}

float control_width(const Ui& ui, const Parameter& parameter) {
  const float hint = std::min(text_width(control_hint(ui.params(), parameter, ui.text), font::kSmall) + 2, 290.0F);
  const float label = text_width(label_of(ui, parameter), font::kHeading);
  float own = parameter.kind == Kind::kInteger ? 132 : 230;
  if (parameter.kind == Kind::kFlag) own = std::min(label + 50, 210.0F);
  if (parameter.kind == Kind::kLines) own = 260;
  if (parameter.slider.high != 0) own = std::max(label + 90, 190.0F);
  if (parameter.play_rate > 0) own = std::max(label + 90, parameter.slider.high != 0 ? kTimelineWidth : 220);
  if (parameter.verbatim)
    own = within(text_width(std::get<std::string>(parameter.fallback), font::kBody) + 32, own, 430.0F);
  if (!parameter.choices.empty()) own = 6;
  for (const Option& option : choice_options(ui, parameter)) own += text_width(option.label, font::kLabel) + 22;
  return std::max({own, hint, parameter.kind == Kind::kFlag ? 0 : label});
}

float draw_control(Ui& ui, const Parameter& parameter, Point origin, float width) {
  const bool found_earlier = ui.locator.found().has_value();
  Point cursor = origin;
  if (parameter.kind == Kind::kFlag) {
    flag_control(ui, parameter, cursor, width);
  } else {
    labelled_control(ui, parameter, cursor, width);
  }
  const Message* problem = ui.editor.problem(parameter.name);
  const std::string note =
      problem != nullptr ? by_label(ui, parameter, *problem) : control_hint(ui.params(), parameter, ui.text);
  if (!note.empty()) {
    cursor.y += 4 + ui.paint.paragraph(cursor + Point(0, 4), width, note, font::kSmall,
                                       problem != nullptr ? ui.theme.danger : ui.theme.muted);
  }
  const Rect whole(origin, {origin.x + width, cursor.y});
  ui.anchor(parameter.name, "control", whole);
  ui.anchor(parameter.name, "", whole);
  // A guide rings the whole control, since a ring round one part would cross its neighbours.
  if (ui.locator.for_guide() && ui.locator.found() && !found_earlier) ui.found(inset(whole, -4, -2));
  ui.places.note_control(parameter.name, ui.input.zoom.to_screen(whole));
  return cursor.y - origin.y;
}

}  // namespace dikkat
