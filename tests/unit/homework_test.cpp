// A student's side of a homework, and the editor's review.
#include "homework_support.hpp"
#include "workspace/marking/draft_review.hpp"
#include "workspace/session/card.hpp"

using namespace dikkat;

namespace {

Words actions_on(const LearnerSession& session) { return card_of(session, Messages()).actions; }

int solved_in(const LearnerSession& session) {
  return static_cast<int>(std::ranges::count_if(
      session.lesson.guide(), [&](const GuideStep& step) { return session.progress.is_solved(step); }));
}

std::string resume_from(const std::string& file, LearnerSession& session) {
  Marking marking(session.lesson.scene());
  marking.add("file", file);
  while (!marking.work(Milliseconds(100))) continue;
  return marking.resume(session).key;
}

Words review_of(const std::string& step, bool personal = false) {
  Scheduler scheduler;
  const std::string guide = R"({"homework": {"personal": )" + Json(personal).dump() + R"(}, "steps": [)" + step + "]}";
  Words keys;
  const Review review = review_draft(guide, scheduler, Milliseconds::max()).value();
  for (const std::vector<Message>& messages : {review.cautions, review.notes}) {
    for (const Message& one : messages) keys.push_back(one.key);
  }
  return keys;
}

}  // namespace

TEST_CASE("a homework waits for a name, goes from lab to lab, and gives each student seeds of their own") {
  LearnerSession session;
  session.lesson.load(scene_with(week_one()));
  session.lesson.go_to_step(2);
  CHECK(session.lesson.step() == nullptr);
  const auto seed_of = [&](const std::string& student) {
    session.assignment.set_student(student);
    session.lesson.go_to_step(2);
    CHECK(session.workspace.lab().id == "self-attention");
    return session.workspace.params().seed("seed");
  };
  CHECK(seed_of("IŞIK  01") == seed_of(" ışık 01"));
  CHECK(seed_of("s1") != seed_of("s2"));
  CHECK(!contains(scene_to_link(session.lesson.scene()), "s2"));
  const Params own = session.workspace.params();
  session.workspace.set("seed", 1.0);
  session.finish();
  CHECK(!session.exercises.may_answer());
  session.lesson.reset();
  CHECK(session.workspace.params() == own);
  session.assignment.close();
  CHECK(session.lesson.guide().back().id == "recap");
}

TEST_CASE("a homework keeps its work and its numbers when a letter of the name is corrected") {
  for (const auto& [typed, meant] : Facts{{"Ayse 101", "Ayşe 101"}, {"Dneiz", "Deniz"}, {"Mehmt", "Mehmet"}}) {
    CAPTURE(meant);
    LearnerSession session;
    do_week_one(session, typed);
    session.assignment.set_student(meant);
    CHECK(solved_in(session) == 3);
    CHECK(contains(card_of(session, Messages()).notice, typed));
    const std::string file = hand_in(session, "1");
    CHECK(marks_of(week_one(), {{"f", file}}) == Words{meant + " 3 3 1 1 1"});
    CHECK(contains(notes_of(week_one(), {{"f", file}}), typed));

    LearnerSession elsewhere;
    elsewhere.lesson.load(scene_with(week_one()));
    resume_from(file, elsewhere);
    CHECK(hand_in(elsewhere, "1") == file);

    Json next_week = week_one();
    next_week["homework"]["id"] = "week-2";
    session.lesson.load(scene_with(next_week));
    CHECK(session.lesson.homework()->student == meant);
  }
}

TEST_CASE("a homework starts afresh under another name, and the work can be claimed and given back") {
  for (const auto& [first, second] : Facts{{"20261234", "20261235"}, {"王小明", "王小红"}, {"Ayşe", "Deniz"}}) {
    CAPTURE(second);
    LearnerSession session;
    do_week_one(session, first);
    session.assignment.set_student("");
    session.assignment.set_student(second);
    CHECK(solved_in(session) == 0);
    CHECK(actions_on(session) == Words{"mine", "open"});
    session.lesson.go_to_step(1);
    CHECK(session.workspace.params() == session.lesson.step()->params);
    session.lesson.go_to_step(0);
    session.assignment.run_action("mine");
    CHECK(solved_in(session) == 3);
    session.assignment.run_action("not-mine");
    CHECK(solved_in(session) == 0);
    session.assignment.set_student(first);
    CHECK(solved_in(session) == 3);
  }
}

TEST_CASE("a homework offers to clear the name and the answers only while a file has them all") {
  LearnerSession session;
  do_week_one(session, "s1");
  CHECK(actions_on(session) == Words{"open"});
  session.assignment.note_saved();
  CHECK(actions_on(session) == Words{"clear"});
  session.assignment.run_action("clear");
  CHECK(session.student.name().empty());
  CHECK(session.progress.attempts().empty());
  CHECK(session.progress.solved().empty());
  CHECK(session.workspace.params_of(find_lab("attention")).gives_nothing());
  CHECK(!session.workspace.can_undo());
  session.assignment.set_student("s1");
  session.lesson.go_to_step(1);
  CHECK(session.workspace.params() == session.lesson.step()->params);
  session.assignment.note_saved();
  session.lesson.go_to_step(3);
  session.exercises.answer("2");
  session.lesson.go_to_step(0);
  CHECK(actions_on(session) == Words{"open"});
}

TEST_CASE("a homework goes on from its saved file, with a spent try still spent") {
  const std::string file = week_one_file("s1", "1");
  LearnerSession session;
  session.lesson.load(scene_with(week_one()));
  CHECK(resume_from(file, session) == "homework.resumed");
  CHECK(session.student.name() == "s1");
  CHECK(solved_in(session) == 2);
  session.lesson.go_to_step(3);
  CHECK(!session.exercises.may_answer());
  CHECK(hand_in(session, "2026-01-01") == file);

  Json edited = week_one();
  edited["steps"][2]["text"] = "Another question";
  LearnerSession later;
  later.lesson.load(scene_with(edited));
  CHECK(resume_from(file, later) == "homework.resumed-in-part");
  later.lesson.go_to_step(3);
  CHECK(later.exercises.may_answer());

  CHECK_THROWS_AS(resume_from(replaced(file, "week-1", "week-2"), later), Refusal);
  CHECK_THROWS_AS(resume_from(file.substr(0, 100), later), Refusal);
  CHECK(solved_in(later) == 2);
}

TEST_CASE("a homework's scene that only stays on the screen does not replace a try from another tab") {
  LearnerSession session;
  session.lesson.load(scene_with(week_one()));
  session.assignment.set_student("s1");
  session.lesson.go_to_step(1);
  session.workspace.set("query", Matrix{{3, 0, 0}});
  session.finish();
  const Attempt other{.scene = "#lab=attention&query=2,0,0"};
  session.exercises.record(session.lesson.step()->exercise, other);
  session.work(Milliseconds(100));
  CHECK(session.progress.attempts().at(session.lesson.step()->exercise) == other);
}

TEST_CASE("the editor's review finds what would trouble a student") {
  CHECK(review_of(R"({"lab": "attention", "text": "{weights.0%}", "check": ["weights.3 > 0.5"]})").empty());
  CHECK(review_of(R"({"lab": "attention", "check": ["weights.0 > 0.5"]})") == Words{"editor.already-solved"});
  CHECK(review_of(R"({"lab": "attention", "check": ["weights.9 > 0.5"]})") == Words{"editor.unknown-name"});
  CHECK(review_of(R"({"lab": "attention", "check": ["weights.3 > 0.5"], "free": []})") == Words{"editor.nothing-free"});
  CHECK(review_of(R"({"lab": "attention", "answer": ""})") == Words{"editor.no-number"});
  CHECK(review_of(R"({"lab": "attention", "answer": "weights.0"})", true) == Words{"editor.no-seed"});
  CHECK(review_of(R"({"lab": "decoder", "answer": 2})", true) == Words{"editor.fixed-answer"});
  CHECK(review_of(R"({"lab": "decoder", "choices": ["a", " "], "right": 1})") == Words{"editor.empty-choice"});
}
