// A student's side of a homework, and the editor's review.
#include "homework_support.hpp"
#include "workspace/card.hpp"
#include "workspace/draft_review.hpp"

using namespace dikkat;

namespace {

Words actions_on(const Workspace& workspace) { return card_of(workspace, Messages()).actions; }

int solved_in(const Workspace& workspace) {
  return static_cast<int>(
      std::ranges::count_if(workspace.guide(), [&](const GuideStep& step) { return workspace.is_solved(step); }));
}

std::string resume_from(const std::string& file, Workspace& workspace) {
  Marking marking(workspace.scene());
  marking.add("file", file);
  while (!marking.work(Milliseconds(100))) continue;
  return marking.resume(workspace).key;
}

Words review_of(const std::string& step, bool personal = false) {
  Scheduler scheduler;
  const std::string guide = R"({"homework": {"personal": )" + Json(personal).dump() + R"(}, "steps": [)" + step + "]}";
  Words keys;
  for (const Message& one : review_draft(guide, scheduler, Milliseconds::max()).value_or(std::vector<Message>(1)))
    keys.push_back(one.key);
  return keys;
}

}  // namespace

TEST_CASE("a homework waits for a name, goes from lab to lab, and gives each student seeds of their own") {
  Workspace workspace;
  workspace.load(scene_with(week_one()));
  workspace.go_to_step(2);
  CHECK(workspace.step() == nullptr);
  const auto seed_of = [&](const std::string& student) {
    workspace.set_student(student);
    workspace.go_to_step(2);
    CHECK(workspace.lab().id == "self-attention");
    return workspace.params().seed("seed");
  };
  CHECK(seed_of("IŞIK  01") == seed_of(" ışık 01"));
  CHECK(seed_of("s1") != seed_of("s2"));
  CHECK(!contains(scene_to_link(workspace.scene()), "s2"));
  const Params own = workspace.params();
  workspace.set("seed", 1.0);
  workspace.finish();
  CHECK(!workspace.may_answer());
  workspace.reset();
  CHECK(workspace.params() == own);
  workspace.close_homework();
  CHECK(workspace.guide().back().id == "recap");
}

TEST_CASE("a homework keeps its work and its numbers when a letter of the name is corrected") {
  for (const auto& [typed, meant] : Facts{{"Ayse 101", "Ayşe 101"}, {"Dneiz", "Deniz"}, {"Mehmt", "Mehmet"}}) {
    CAPTURE(meant);
    Workspace workspace;
    do_week_one(workspace, typed);
    workspace.set_student(meant);
    CHECK(solved_in(workspace) == 3);
    CHECK(contains(card_of(workspace, Messages()).notice, typed));
    const std::string file = hand_in(workspace, "1");
    CHECK(marks_of(week_one(), {{"f", file}}) == Words{meant + " 3 3 1 1 1"});
    CHECK(contains(notes_of(week_one(), {{"f", file}}), typed));

    Workspace elsewhere;
    elsewhere.load(scene_with(week_one()));
    resume_from(file, elsewhere);
    CHECK(hand_in(elsewhere, "1") == file);

    Json next_week = week_one();
    next_week["homework"]["id"] = "week-2";
    workspace.load(scene_with(next_week));
    CHECK(workspace.homework()->student == meant);
  }
}

TEST_CASE("a homework starts afresh under another name, and the work can be claimed and given back") {
  for (const auto& [first, second] : Facts{{"20261234", "20261235"}, {"王小明", "王小红"}, {"Ayşe", "Deniz"}}) {
    CAPTURE(second);
    Workspace workspace;
    do_week_one(workspace, first);
    workspace.set_student("");
    workspace.set_student(second);
    CHECK(solved_in(workspace) == 0);
    CHECK(actions_on(workspace) == Words{"mine", "open"});
    workspace.go_to_step(1);
    CHECK(workspace.params() == workspace.step()->params);
    workspace.go_to_step(0);
    workspace.run_homework_action("mine");
    CHECK(solved_in(workspace) == 3);
    workspace.run_homework_action("not-mine");
    CHECK(solved_in(workspace) == 0);
    workspace.set_student(first);
    CHECK(solved_in(workspace) == 3);
  }
}

TEST_CASE("a homework offers to clear the name and the answers only while a file has them all") {
  Workspace workspace;
  do_week_one(workspace, "s1");
  CHECK(actions_on(workspace) == Words{"open"});
  workspace.note_saved();
  CHECK(actions_on(workspace) == Words{"clear"});
  workspace.run_homework_action("clear");
  CHECK(workspace.student().empty());
  CHECK(workspace.attempts().empty());
  CHECK(workspace.solved().empty());
  CHECK(workspace.params_of(find_lab("attention")).gives_nothing());
  CHECK(!workspace.can_undo());
  workspace.set_student("s1");
  workspace.go_to_step(1);
  CHECK(workspace.params() == workspace.step()->params);
  workspace.note_saved();
  workspace.go_to_step(3);
  workspace.answer("2");
  workspace.go_to_step(0);
  CHECK(actions_on(workspace) == Words{"open"});
}

TEST_CASE("a homework goes on from its saved file, with a spent try still spent") {
  const std::string file = week_one_file("s1", "1");
  Workspace workspace;
  workspace.load(scene_with(week_one()));
  CHECK(resume_from(file, workspace) == "homework.resumed");
  CHECK(workspace.student() == "s1");
  CHECK(solved_in(workspace) == 2);
  workspace.go_to_step(3);
  CHECK(!workspace.may_answer());
  CHECK(hand_in(workspace, "2026-01-01") == file);

  Json edited = week_one();
  edited["steps"][2]["text"] = "Another question";
  Workspace later;
  later.load(scene_with(edited));
  CHECK(resume_from(file, later) == "homework.resumed-in-part");
  later.go_to_step(3);
  CHECK(later.may_answer());

  CHECK_THROWS_AS(resume_from(replaced(file, "week-1", "week-2"), later), Refusal);
  CHECK_THROWS_AS(resume_from(file.substr(0, 100), later), Refusal);
  CHECK(solved_in(later) == 2);
}

TEST_CASE("a homework's scene that only stays on the screen does not replace a try from another tab") {
  Workspace workspace;
  workspace.load(scene_with(week_one()));
  workspace.set_student("s1");
  workspace.go_to_step(1);
  workspace.set("query", Matrix{{3, 0, 0}});
  workspace.finish();
  const Attempt other{.scene = "#lab=attention&query=2,0,0"};
  workspace.keep_attempt(workspace.step()->exercise, other);
  workspace.work(Milliseconds(100));
  CHECK(workspace.attempts().at(workspace.step()->exercise) == other);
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
