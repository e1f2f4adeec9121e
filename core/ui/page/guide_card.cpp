// The card at the top of a lab: its title and what to try, or the current step of its guide.
#include <algorithm>

#include "labs/registry.hpp"
#include "ui/page/page.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

struct GuideButton {
  Button button;
  std::function<void()> run;
};

std::vector<GuideButton> guide_buttons(Ui& ui) {
  Workspace& workspace = ui.workspace;
  const int number = workspace.step_number();
  const auto make = [&](const char* part, const char* label, Look look) {
    return Button{.name = "guide", .part = part, .label = ui.text(label), .look = look};
  };
  const auto go_to = [&ui](int step) { return [&ui, step] { ui.requests.step_to_open = step; }; };
  if (number == 0) return {{make("next", "action.start-guide", Look::kSoft), go_to(1)}};

  std::vector<GuideButton> buttons;
  if (!workspace.step()->say("hint", ui.text, nullptr, ui.params()).empty()) {
    buttons.push_back({make("hint", "action.hint", Look::kQuiet),
                       [&ui] { ui.memory.of<GuideCard>().hint_shown = !ui.memory.of<GuideCard>().hint_shown; }});
  }
  buttons.push_back({make("back", "action.previous", Look::kOutlined), go_to(number - 1)});
  const int next_lab = lab_index(workspace.lab()) + 1;
  if (number < count_of(workspace.guide())) {
    buttons.push_back({make("next", "action.next", Look::kSoft), go_to(number + 1)});
  } else if (next_lab < count_of(labs()) && shows_part(workspace.view(), "header")) {
    buttons.push_back({make("next", "action.next-lab", Look::kSoft),
                       [&ui, next_lab] { ui.requests.lab_to_open = &labs()[next_lab]; }});
  } else {
    buttons.push_back({make("next", "action.finish", Look::kSoft), go_to(0)});
  }
  return buttons;
}

float draw_badge(Ui& ui, Point corner, bool solved) {
  const std::string label = ui.text(solved ? "lesson.solved" : "lesson.exercise");
  const Rect rect = box(corner, text_width(label, font::kSmall.bolder()) + 16, 22);
  ui.paint.fill(rect, solved ? ui.theme.value : ui.theme.notice, 11);
  ui.paint.label(rect, label, font::kSmall.bolder(), solved ? ui.theme.card : ui.theme.notice_text, Align::kCenter);
  ui.anchor("guide", solved ? "solved" : "unsolved", rect);
  return rect.width() + 8;
}

// Returns the height. It keeps its room during a drag, or the page would move under the pointer.
float draw_remark(Ui& ui, Point origin, float width) {
  const float before = ui.last_height("guide remark");
  const std::optional<Message> remark = ui.workspace.step_remark();
  if (Input::anything_held() && (before == 0 || !remark)) return before;
  float height = 0;
  if (remark) {
    const bool strayed = !ui.workspace.step_fits();
    const Button back{.name = "guide", .part = "return", .label = ui.text("lesson.return"), .look = Look::kSoft};
    const std::string words = ui.text(*remark);
    const bool beside = !strayed || width - back.width() > 300;
    const float room = width - 20 - (strayed && beside ? back.width() + 10 : 0);
    const float words_height = paragraph_height(words, font::kSmall, room);
    const float with_button = beside ? std::max(words_height, kControlHeight) : words_height + 4 + kControlHeight;
    const Rect band = box(origin + Point(0, 6), width, (strayed ? with_button : words_height) + 10);
    ui.paint.fill(band, ui.theme.notice, 8);
    const float top = beside ? band.center().y - words_height / 2 : band.min.y + 5;
    ui.paint.paragraph({band.min.x + 10, top}, room, words, font::kSmall, ui.theme.notice_text);
    ui.anchor("guide", "remark", band);
    const Rect place = box(band.max - Point(back.width() + 5, kControlHeight + 5), back.width(), kControlHeight);
    if (strayed && button(ui, place, back)) ui.requests.step_to_open = ui.workspace.step_number();
    height = band.height() + 6;
  }
  ui.report_height("guide remark", height);
  return height;
}

// Returns the height.
float draw_words(Ui& ui, Point origin, float width) {
  const Workspace& workspace = ui.workspace;
  const GuideStep* step = workspace.step();
  const auto say = [&](const char* part) { return step->say(part, ui.text, workspace.quoted_trace(), ui.params()); };
  const float badge =
      step != nullptr && step->is_exercise() ? draw_badge(ui, origin + Point(0, 1), workspace.is_solved(*step)) : 0;
  float height = ui.paint.paragraph(origin + Point(badge, 0), width - badge,
                                    step != nullptr ? say("title") : ui.text("title"), font::kTitle, ui.theme.text) +
                 2;
  height += ui.paint.paragraph(origin + Point(0, height), width, step != nullptr ? say("text") : ui.text("try"),
                               font::kBody, step != nullptr && workspace.step_fits() ? ui.theme.text : ui.theme.muted);
  if (step != nullptr && ui.memory.of<GuideCard>().hint_shown)
    height += 4 + ui.paint.paragraph(origin + Point(0, height + 4), width, say("hint"), font::kBody, ui.theme.accent);
  return height + draw_remark(ui, origin + Point(0, height), width);
}

}  // namespace

float draw_guide_card(Ui& ui, Point origin, float width) {
  const float padding = card_padding(ui);
  const int number = ui.workspace.step_number();
  const std::vector<GuideButton> buttons = guide_buttons(ui);
  const std::string position =
      number == 0 ? ""
                  : ui.text("lesson.position",
                            {{"step", std::to_string(number)}, {"steps", std::to_string(ui.workspace.guide().size())}});
  float tools = number == 0 ? 0 : text_width(position, font::kSmall) + 42;
  for (const GuideButton& one : buttons) tools += one.button.width() + 6;

  const Rect card = box(origin, width, ui.last_height("guide"));
  ui.paint.card(card, ui.theme);
  const float inner = width - 2 * padding;
  const bool beside = inner - tools > 420;
  float height = 24 + draw_words(ui, origin + Point(padding, 12), beside ? inner - tools - 16 : inner);
  if (!beside) height += kControlHeight + 4;
  ui.report_height("guide", height);
  ui.anchor("guide", "", card);

  const float top = origin.y + (beside ? std::min((height - kControlHeight) / 2, 20.0F) : height - kControlHeight - 10);
  Rect row = box(origin.x + width - padding - (beside ? tools : inner), top, beside ? tools : inner, kControlHeight);
  if (number > 0) {
    const Button leave{.name = "guide",
                       .part = "close",
                       .icon = Icon::kClose,
                       .look = Look::kQuiet,
                       .tip = ui.text("action.leave-guide")};
    if (button(ui, cut_left(row, 32), leave)) ui.requests.step_to_open = 0;
    ui.paint.label(cut_left(row, text_width(position, font::kSmall) + 4), position, font::kSmall, ui.theme.muted,
                   Align::kRight);
  }
  float buttons_width = 0;
  for (const GuideButton& one : buttons) buttons_width += one.button.width() + 6;
  row = cut_right(row, buttons_width);
  for (const GuideButton& one : buttons) {
    cut_left(row, 6);
    if (button(ui, cut_left(row, one.button.width()), one.button)) one.run();
  }
  return height;
}

}  // namespace dikkat
