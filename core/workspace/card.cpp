#include "workspace/card.hpp"

#include "labs/registry.hpp"
#include "workspace/examples.hpp"

namespace dikkat {
namespace {

void append(RichText& text, const RichText& more) { text.insert(text.end(), more.begin(), more.end()); }

void add_name_notice(Card& card, const Workspace& workspace, const Homework& homework, const Messages& text) {
  if (const std::string other = workspace.unclaimed_name(); !other.empty()) {
    card.notice = text("homework.unclaimed", {{"student", other}});
    card.actions.emplace_back("mine");
  } else if (homework.student != workspace.student()) {
    card.notice =
        text(homework.personal ? "homework.began-with-numbers" : "homework.began", {{"student", homework.student}});
    card.actions.emplace_back("not-mine");
  }
}

Card homework_front(const Workspace& workspace, const Homework& homework, const Messages& text) {
  Card card{.title = homework.title.empty() ? text("homework.name") : homework.title, .text = homework.text};
  int exercises = 0;
  int solved = 0;
  for (const GuideStep& step : workspace.guide()) {
    exercises += step.is_exercise() ? 1 : 0;
    solved += workspace.is_solved(step) ? 1 : 0;
  }
  const char* keeping = workspace.keeps_work() ? "homework.kept" : "homework.not-kept";
  card.standing = text("lesson.progress", {{"solved", std::to_string(solved)}, {"total", std::to_string(exercises)}}) +
                  "\n" + text(workspace.in_course ? "homework.reported" : keeping);
  if (workspace.in_course) return card;
  card.asks_name = true;
  card.can_hand_in = workspace.has_work();
  if (workspace.is_saved() && card.can_hand_in) {
    card.notice = text("homework.saved");
    card.actions.emplace_back("clear");
  } else {
    add_name_notice(card, workspace, homework, text);
    card.actions.emplace_back("open");
  }
  if (workspace.may_close_homework) card.actions.emplace_back("close");
  return card;
}

void add_feedback(Card& card, const Workspace& workspace, const Quiz& question, const Messages& text) {
  const GuideStep& step = *workspace.step();
  const bool once = step.homework && step.homework->once;
  const auto attempt = workspace.attempts().find(step.exercise);
  if (attempt == workspace.attempts().end()) {
    if (once && !workspace.is_solved(step)) card.feedback = {{text("lesson.one-try")}};
    return;
  }
  const std::string& reason = attempt->second.reason;
  card.answer = attempt->second.answer;
  // It came from a file, and its scene could not be computed here.
  if (reason.empty()) return;
  card.is_right = question.choices > 0 ? card.answer == std::to_string(question.right) : reason == "right";
  card.feedback = {{.text = text(card.is_right ? "lesson.right" : "lesson.wrong") + " ", .strong = true}};
  if (reason == "high" || reason == "low") card.feedback.push_back({text("lesson." + reason)});
  append(card.feedback, step.speak(reason, text, workspace.quoted_trace(), workspace.params()));
  if (once && !card.is_right) card.feedback.push_back({" " + text("lesson.spent")});
}

}  // namespace

Card card_of(const Workspace& workspace, const Messages& text) {
  const GuideStep* step = workspace.step();
  if (step == nullptr && workspace.homework() != nullptr) return homework_front(workspace, *workspace.homework(), text);
  if (step == nullptr) return {text("title"), {{opening_text(workspace.params(), text)}}};
  const auto speak = [&](const std::string& part) {
    RichText spans = step->speak(part, text, workspace.quoted_trace(), workspace.params());
    for (Span& span : spans) {
      if (span.is_reference && workspace.is_behind() && workspace.step_fits()) span.text = text("lesson.pending");
    }
    return spans;
  };
  Card card{without_styles(speak("title")), speak("text"), speak("hint"), speak("why")};
  // The lessons' pack is on its way.
  if (!step->words && card.text.empty()) return {.title = "…"};
  if (!step->is_exercise() || workspace.is_solved(*step)) card.then = speak("then");
  if (!step->papers.empty()) card.text.push_back({.text = "\n" + text("lesson.papers"), .strong = true});
  for (const std::string& paper : step->papers) append(card.text, parse_rich_text("\n" + paper, true));
  if (!step->question) return card;
  for (int i = 0; i < step->question->choices; ++i) card.choices.push_back(speak("choices." + std::to_string(i)));
  card.takes_number = card.choices.empty();
  add_feedback(card, workspace, *step->question, text);
  return card;
}

const Lab* lab_after(const Workspace& workspace) {
  const int next = lab_index(workspace.lab()) + 1;
  const bool goes_on = shows_part(workspace.view(), "header") && workspace.homework() == nullptr;
  return next < count_of(labs()) && goes_on ? &labs()[next] : nullptr;
}

const char* onward_label(const Workspace& workspace) {
  if (workspace.step_number() == 0) return workspace.homework() != nullptr ? "homework.start" : "action.start-guide";
  if (workspace.step_number() < count_of(workspace.guide())) return "action.next";
  return lab_after(workspace) != nullptr ? "action.next-lab" : "action.finish";
}

}  // namespace dikkat
