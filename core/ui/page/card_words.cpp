// The body of the lesson's card.
#include "ui/page/card_field.hpp"
#include "ui/page/homework_front.hpp"
#include "ui/page/page.hpp"
#include "ui/page/step_picture.hpp"
#include "ui/widgets/options.hpp"
#include "ui/widgets/passage.hpp"
#include "workspace/session/card.hpp"

namespace dikkat {
namespace {

constexpr float kPictureHeight = 200;

// Draws the card's parts one under another.
class CardWords {
 public:
  CardWords(Ui& ui, Point origin, float width) : ui_(ui), cursor_(origin), width_(width) {}

  float draw() {
    const float top = cursor_.y;
    if (!card_.way_back.empty()) draw_way_back();
    const GuideStep* step = session_.lesson.keeps_other_text() ? nullptr : session_.lesson.step();
    const float badge = card_.badge.empty() ? 0 : draw_badge();
    cursor_.y +=
        ui_.paint.paragraph(cursor_ + Point(badge, 0), width_ - badge, card_.title, font::kTitle, theme_.text) + 2;
    cursor_.y +=
        Passage{"text", card_.text, step != nullptr && session_.lesson.step_fits() ? theme_.text : theme_.muted}.draw(
            ui_, cursor_, width_);
    if (step != nullptr) draw_step(*step);
    if (step == nullptr && session_.lesson.homework() != nullptr)
      cursor_.y += draw_homework_front(ui_, card_, cursor_, width_);
    return cursor_.y - top;
  }

 private:
  void draw_way_back() {
    const std::array back{Option{"way-back", card_.way_back, true}};
    if (chips(ui_, "guide", cursor_, width_, back, font::kSmall)) ui_.requests.takes_way_back = true;
    cursor_.y += 6;
  }

  float draw_badge() {
    const bool is_open = card_.state == "unsolved";
    const Rect rect = box(cursor_ + Point(0, 1), text_width(card_.badge, font::kSmall.bolder()) + 16, 22);
    ui_.paint.fill(rect, is_open ? theme_.notice : (card_.state == "solved" ? theme_.value : theme_.accent), 11);
    ui_.paint.label(rect, card_.badge, font::kSmall.bolder(), is_open ? theme_.notice_text : theme_.card,
                    Align::kCenter);
    ui_.anchor("guide", card_.state, rect);
    return rect.width() + 8;
  }

  // A press shows it large.
  void draw_picture(const StepPicture& picture) {
    const Rect rect = draw_step_picture(ui_, picture, cursor_ + Point(0, 8), {width_, kPictureHeight});
    const Hit hit = ui_.item("lesson", "picture", rect);
    hit.point();
    ui_.focus_ring(hit, rect, 2);
    if (hit.clicked) ui_.memory.of<Reader>() = {"picture"};
    cursor_.y = rect.max.y;
  }

  void draw_step(const GuideStep& step) {
    if (card_.picture != nullptr) draw_picture(*card_.picture);
    ui_.input.tab_group = TabGroup::kQuestion;
    draw_choices(step);
    if (card_.takes_number) draw_answer_field(step);
    if (card_.takes_text) draw_written_answer();
    ui_.input.tab_group = TabGroup::kRest;
    if (!std::exchange(state_.had_then, !card_.then.empty()) && !step.checks.empty()) state_.bring_into_view("then");
    draw_note("feedback", card_.feedback,
              step.is_marked_later() ? theme_.accent : (card_.is_right ? theme_.value : theme_.notice_text));
    if (step.is_exercise() || state_.opened.contains("then")) draw_note("then", card_.then, theme_.value);
    if (state_.opened.contains("hint")) draw_note("hint", card_.hint, theme_.accent);
    Words tools;
    if (!step.is_exercise() && !card_.then.empty() && !state_.opened.contains("then")) tools.emplace_back("then");
    if (!card_.door.empty()) tools.emplace_back("door");
    if (!card_.why.empty()) tools.emplace_back("why");
    if (!step.plain.empty() || !step.torch.empty()) tools.emplace_back("code");
    // On a projector the room goes to the stage.
    if (step.rich && !ui_.is_presenting()) tools.emplace_back("glossary");
    if (offers_step_link(session_) && !ui_.is_presenting()) tools.emplace_back("address");
    draw_tools(tools);
    if (state_.opened.contains("address")) draw_note("address", {{link_to(step)}}, theme_.faint);
    if (state_.opened.contains("why")) draw_note("why", card_.why, theme_.faint);
  }

  // With a rule of this colour down its side.
  void draw_note(const std::string& name, const RichText& text, Color rule) {
    if (text.empty()) return;
    cursor_.y += 8;
    const Rect rect =
        box(cursor_, width_, Passage{name, text, theme_.text}.draw(ui_, cursor_ + Point(11, 0), width_ - 11));
    ui_.paint.fill(box(rect.min, 3, rect.height()), rule, 1);
    ui_.anchor("lesson", name, rect);
    cursor_.y = rect.max.y;
    if (state_.newest != name || state_.passes_to_settle == 0) return;
    --state_.passes_to_settle;
    ui_.reveal(rect);
    ui_.requests.another_pass = true;
  }

  void draw_choices(const GuideStep& step) {
    const int columns = std::clamp(static_cast<int>(width_ / 300), 1, std::max(1, count_of(card_.choices)));
    const float each = (width_ + 6) / real(columns) - 6;
    float tallest = 0;
    for (int i = 0; i < count_of(card_.choices); ++i) {
      const std::string number = std::to_string(i + 1);
      const Passage words{"choice" + number, card_.choices[i], theme_.text};
      const Rect rect =
          box(cursor_ + Point(real(i % columns) * (each + 6), 6), each, std::max(words.height(each - 38), 20.0F) + 12);
      const Hit hit = ui_.item("choice", number, rect);
      const Color mark = step.is_marked_later() ? theme_.accent : (card_.is_right ? theme_.value : theme_.danger);
      const bool chosen = card_.answer == number;
      if (hit.hovered && !Input::touch() && session_.exercises.may_answer())
        ui_.paint.fill(rect, theme_.track, kControlRadius);
      ui_.paint.outline(rect, chosen ? mark : theme_.field_border, kControlRadius, chosen ? 2 : 1);
      ui_.paint.label(
          box(rect.min + Point(4, 6), 22, 20),
          chosen && !step.is_marked_later() ? (card_.is_right ? "✓" : "×") : std::string(1, static_cast<char>('A' + i)),
          font::kLabel, chosen ? mark : theme_.muted, Align::kCenter);
      words.draw(ui_, rect.min + Point(30, 6), each - 38);
      ui_.focus_ring(hit, inset(rect, 2), kControlRadius);
      if (session_.exercises.may_answer()) hit.point();
      if (hit.clicked) give_answer(session_, state_, number);
      tallest = std::max(tallest, rect.height());
      if ((i + 1) % columns == 0 || i + 1 == count_of(card_.choices)) cursor_.y += std::exchange(tallest, 0) + 6;
    }
  }

  static void give_answer(LearnerSession& session, GuideCard& state, const std::string& answer) {
    session.exercises.answer(answer);
    state.bring_into_view("feedback");
  }

  void draw_field(Field field, const std::string& placeholder) {
    cursor_.y = draw_card_field(ui_, std::move(field), placeholder, width_);
  }

  // Enter checks the number. Leaving the field does too, unless that would spend the only try.
  void draw_answer_field(const GuideStep& step) {
    const Button check{.name = "answer",
                       .part = "check",
                       .label = ui_.text(step.is_marked_later() ? "lesson.keep-answer" : "lesson.check"),
                       .look = Look::kSoft,
                       .enabled = session_.exercises.may_answer()};
    Rect row = box(cursor_ + Point(0, 8), std::min(width_, 300.0F), kControlHeight);
    const Rect beside = cut_right(row, check.width());
    cut_right(row, 6);
    const auto taking = [&session = session_, &state = state_](bool checks) {
      return [&session, &state, checks](const std::string& text) {
        state.typed = text;
        if (checks && !text.empty()) give_answer(session, state, text);
      };
    };
    // The answer that counts stays in the field once no other can be given.
    if (!check.enabled && !card_.answer.empty()) state_.typed.reset();
    draw_field({"answer", row, state_.typed.value_or(card_.answer), ui_.text("lesson.answer"), false, true,
                taking(!step.has_one_try()), false, taking(true)},
               ui_.text("lesson.answer"));
    if (!button(ui_, beside, check)) return;
    ui_.editor.close();
    ui_.editor.attempt("answer", [&] { give_answer(session_, state_, state_.typed.value_or(card_.answer)); });
  }

  // It is recorded as it is typed.
  void draw_written_answer() {
    const float height = std::clamp(paragraph_height(card_.answer, font::kBody, width_ - 22) + 16, 100.0F, 180.0F);
    draw_field({"answer", box(cursor_ + Point(0, 8), width_, height), card_.answer, ui_.text("lesson.answer"), true,
                false, [&session = session_](const std::string& text) { session.exercises.answer(text); }},
               ui_.text("lesson.answer"));
  }

  void draw_tools(const Words& tools) {
    std::vector<Option> options;
    for (const std::string& tool : tools)
      options.push_back({tool, tool == "door" ? card_.door : ui_.text("lesson." + tool), state_.opened.contains(tool)});
    if (options.empty()) return;
    cursor_.y += 10;
    const std::optional<int> chosen = chips(ui_, "tool", cursor_, width_, options, font::kSmall);
    if (!chosen) return;
    const std::string& tool = tools[*chosen];
    if (tool == "door") {
      ui_.requests.door_to_open = true;
    } else if (tool == "code" || tool == "glossary") {
      ui_.memory.of<Reader>() = {tool};
    } else {
      state_.toggle(tool);
    }
  }

  Ui& ui_;
  Point cursor_;
  float width_;
  LearnerSession& session_ = ui_.session;
  const Theme& theme_ = ui_.theme;
  GuideCard& state_ = ui_.memory.of<GuideCard>();
  Card card_ = card_of(session_, ui_.text);
};

}  // namespace

float draw_card_words(Ui& ui, Point origin, float width) { return CardWords(ui, origin, width).draw(); }

}  // namespace dikkat
