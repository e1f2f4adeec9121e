#include "workspace/session/card.hpp"

#include <algorithm>

#include "labs/registry.hpp"
#include "text/numbers.hpp"
#include "workspace/guide/examples.hpp"

namespace dikkat {
namespace {

void append(RichText& text, const RichText& more) { text.insert(text.end(), more.begin(), more.end()); }

void add_name_notice(Card& card, const LearnerSession& session, const Homework& homework, const Messages& text) {
  if (const std::string other = session.assignment.unclaimed_name(); !other.empty()) {
    card.notice = text("homework.unclaimed", {{"student", other}});
    card.actions.emplace_back("mine");
  } else if (homework.student != session.student.name()) {
    card.notice =
        text(homework.personal ? "homework.began-with-numbers" : "homework.began", {{"student", homework.student}});
    card.actions.emplace_back("not-mine");
  }
}

// A line for the exercises that are marked at once, and one for those that are marked later.
Words standing_lines(const LearnerSession& session, const Messages& text) {
  Words lines;
  for (const bool later : {false, true}) {
    int total = 0;
    int done = 0;
    for (const GuideStep& step : session.lesson.guide()) {
      if (!step.is_exercise() || step.is_marked_later() != later) continue;
      ++total;
      done += (later ? session.progress.attempt_at(step) != nullptr : session.progress.is_solved(step)) ? 1 : 0;
    }
    const Facts facts{{"solved", std::to_string(done)}, {"total", std::to_string(total)}};
    if (total > 0) lines.push_back(text(later ? "homework.answered" : "lesson.progress", facts));
  }
  return lines;
}

Card homework_front(const LearnerSession& session, const Homework& homework, const Messages& text) {
  Card card{.title = homework.title.empty() ? text("homework.name") : homework.title, .text = homework.text};
  // A course platform takes only marks, so what is marked later must still be handed in.
  const bool is_reported =
      session.assignment.in_course && std::ranges::none_of(session.lesson.guide(), &GuideStep::is_marked_later);
  Words lines = standing_lines(session, text);
  lines.push_back(text(is_reported ? "homework.reported"
                                   : (session.assignment.is_stored() ? "homework.kept" : "homework.not-kept")));
  card.status = join(lines, "\n");
  card.can_hand_in = !is_reported && session.assignment.has_work();
  if (session.assignment.in_course) return card;
  card.asks_name = true;
  if (session.assignment.is_saved() && card.can_hand_in) {
    card.notice = text("homework.saved");
    card.actions.emplace_back("clear");
  } else {
    add_name_notice(card, session, homework, text);
    card.actions.emplace_back("open");
  }
  if (session.assignment.may_close) card.actions.emplace_back("close");
  return card;
}

void add_feedback(Card& card, const LearnerSession& session, const Quiz& question, const Messages& text) {
  const GuideStep& step = *session.lesson.step();
  const bool once = step.has_one_try();
  const auto attempt = session.progress.attempts().find(step.exercise);
  if (attempt == session.progress.attempts().end()) {
    if (once && !session.progress.is_solved(step)) card.feedback = {{text("lesson.one-try")}};
    return;
  }
  const std::string& reason = attempt->second.reason;
  card.answer = attempt->second.answer;
  // An attempt has no reason if it came from a file and its scene could not be computed here.
  if (reason.empty()) return;
  card.is_right = question.choices > 0 ? card.answer == std::to_string(question.right) : reason == "right";
  card.feedback = {{.text = text(card.is_right ? "lesson.right" : "lesson.wrong") + " ", .strong = true}};
  if (reason == "high" || reason == "low") card.feedback.push_back({text("lesson." + reason)});
  append(card.feedback, step.rich_text(reason, text, session.lesson.quoted_trace(), session.workspace.params()));
  if (once && !card.is_right) card.feedback.push_back({" " + text("lesson.spent")});
}

void add_badge(Card& card, const LearnerSession& session, const GuideStep& step, const Messages& text) {
  const bool is_answered = step.is_marked_later() && session.progress.attempt_at(step) != nullptr;
  card.state = is_answered ? "answered" : (session.progress.is_solved(step) ? "solved" : "unsolved");
  const bool counts_points = step.homework && std::ranges::any_of(session.lesson.guide(), [](const GuideStep& one) {
                               return one.is_exercise() && one.points != 1;
                             });
  const char* unsolved = counts_points ? "lesson.points" : "lesson.exercise";
  card.badge =
      text(card.state == "unsolved" ? unsolved : "lesson." + card.state, {{"points", exact_text(step.points)}});
}

void add_recorded_answer(Card& card, const LearnerSession& session, const GuideStep& step, const Messages& text) {
  const Attempt* attempt = session.progress.attempt_at(step);
  if (attempt != nullptr) card.answer = attempt->answer;
  if (step.asks == Asks::kScene) card.feedback = {{text("lesson.scene-is-answer")}};
  if (step.asks != Asks::kScene && attempt != nullptr) card.feedback = {{text("lesson.marked-later")}};
}

Card words_of(const LearnerSession& session, const Messages& text) {
  const GuideStep* step = session.lesson.step();
  if (step == nullptr && session.lesson.homework() != nullptr)
    return homework_front(session, *session.lesson.homework(), text);
  if (step == nullptr) return {text("title"), {{opening_text(session.workspace.params(), text)}}};
  const auto rich_text = [&](const std::string& part) {
    RichText spans = step->rich_text(part, text, session.lesson.quoted_trace(), session.workspace.params());
    for (Span& span : spans) {
      if (span.is_reference && session.workspace.is_behind() && session.lesson.step_fits())
        span.text = text("lesson.pending");
    }
    return spans;
  };
  if (session.lesson.keeps_other_text()) return {without_styles(rich_text("title"))};
  Card card{without_styles(rich_text("title")), rich_text("text"), rich_text("hint"), rich_text("why")};
  // The lesson's texts are still being loaded.
  if (!step->words && card.text.empty()) return {.title = "…"};
  if (!step->is_exercise() || session.progress.is_solved(*step)) card.then = rich_text("then");
  // A list of links is of no use on a projector, and would take the stage's room.
  if (!step->papers.empty() && !session.workspace.view().flag("present")) {
    card.text.push_back({.text = "\n" + text("lesson.papers"), .strong = true});
    for (const std::string& paper : step->papers) append(card.text, parse_rich_text("\n" + paper, true));
  }
  if (step->picture) card.picture = &*step->picture;
  if (step->is_exercise()) add_badge(card, session, *step, text);
  for (int i = 0; step->question && i < step->question->choices; ++i)
    card.choices.push_back(rich_text("choices." + std::to_string(i)));
  card.takes_number = step->asks == Asks::kNumber;
  card.takes_text = step->asks == Asks::kText;
  if (step->is_marked_later()) {
    add_recorded_answer(card, session, *step, text);
  } else if (step->question) {
    add_feedback(card, session, *step->question, text);
  }
  return card;
}

}  // namespace

Card card_of(const LearnerSession& session, const Messages& text) {
  Card card = words_of(session, text);
  const Params& view = session.workspace.view();
  if (!shows_part(view, "header") || view.flag("present") || session.lesson.homework() != nullptr) return card;
  const auto name_of = [&](const std::string& lab) { return Messages(text.language(), lab)("name"); };
  if (const GuideStep* step = session.lesson.step(); step != nullptr && !step->door.empty())
    card.door = text("lesson.door", {{"lab", name_of(step->door.front())}});
  if (view.is_default("way_back") || session.lesson.in_first_hour()) return card;
  const GuideStep& from = step_at(view.text("way_back"));
  card.way_back =
      text("lesson.way-back", {{"lesson", from.lesson == kFirstHour ? text("map.first-hour") : name_of(from.lesson)},
                               {"step", std::to_string(from.number)}});
  return card;
}

const Lab* next_lab(const LearnerSession& session) {
  const int next = session.lesson.in_first_hour() ? 0 : lab_index(session.workspace.lab()) + 1;
  const bool goes_on = shows_part(session.workspace.view(), "header") && session.lesson.homework() == nullptr;
  return next < count_of(labs()) && goes_on ? &labs()[next] : nullptr;
}

bool offers_step_link(const LearnerSession& session) {
  return session.lesson.step() != nullptr && !session.lesson.step()->words &&
         shows_part(session.workspace.view(), "header");
}

const char* next_button_label(const LearnerSession& session) {
  if (session.lesson.step_number() == 0)
    return session.lesson.homework() != nullptr ? "homework.start" : "action.start-guide";
  if (session.lesson.step_number() < count_of(session.lesson.guide())) return "action.next";
  if (next_lab(session) == nullptr) return "action.finish";
  return session.lesson.in_first_hour() ? "action.long-course" : "action.next-lab";
}

}  // namespace dikkat
