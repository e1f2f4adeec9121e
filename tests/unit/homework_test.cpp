#include "support.hpp"
#include "workspace/draft_review.hpp"
#include "workspace/marking.hpp"

using namespace dikkat;

namespace {

Scene homework(const std::string& id = "week-1") {
  return scene_from_json(R"({"lab": "attention", "view": {"guide": {
    "homework": {"id": ")" +
                         id + R"(", "title": "Week 1", "personal": true, "once": true}, "steps": [
      {"id": "a", "lab": "attention", "check": ["weights.3 > 50%"], "free": ["query"]},
      {"id": "b", "lab": "self-attention", "answer": "q.0.0", "free": []},
      {"id": "c", "lab": "decoder", "choices": ["no", "yes"], "right": 2}]}}})");
}

// The file of a student who solves the first step, types `number` or else the right one, and picks `choice`.
std::string work_of(const std::string& student, const std::string& choice, const std::string& number = "",
                    const std::string& id = "week-1") {
  Workspace workspace;
  workspace.load(homework(id));
  workspace.set_student(student);
  workspace.go_to_step(1);
  workspace.set("query", Matrix{{-3, 0, 0}});
  workspace.finish();
  workspace.go_to_step(2);
  const float right = workspace.finish()["q"].at({});
  workspace.answer(number.empty() ? std::to_string(right) : number);
  workspace.go_to_step(3);
  workspace.answer(choice);
  workspace.answer("2");
  return hand_in(workspace, "2026-01-0" + choice);
}

// A line for each student, and one for each problem.
Words marked(const Facts& files) {
  Marking marking(homework());
  for (const auto& [name, text] : files) marking.add(name, text);
  while (!marking.work(Milliseconds(100))) continue;
  Words lines;
  for (const Words& row : marking.table(Messages())) lines.push_back(join({row.begin(), row.end() - 2}, " "));
  for (const Message& problem : marking.problems()) lines.push_back(problem.key + " " + problem.facts.front().second);
  lines.erase(lines.begin());
  return lines;
}

std::string tampered(std::string text, const std::string& old, const std::string& with) {
  return text.replace(text.find(old), old.size(), with);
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
  workspace.load(homework());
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

TEST_CASE("marks come from the scenes and the answers, and the one try counts") {
  CHECK(marked({{"1", work_of("s1", "2")}, {"2", work_of("s2", "1", "99")}}) == Words{"s1 3 3 1 1 1", "s2 1 3 1 0 0"});
  const std::string file = work_of("s1", "2");
  CHECK(marked({{"copied", tampered(file, "\"s1\"", "\"s3\"")}}) == Words{"s3 2 3 1 0 1"});
  CHECK(marked({{"edited", tampered(file, "query=-3", "query=3")}}) == Words{"s1 2 3 0 1 1"});
  CHECK(marked({{"unfree", tampered(file, "query=-3", "scale=true&query=-9")}}) == Words{"s1 2 3 0 1 1"});
  CHECK(marked({{"broken", tampered(file, "query=-3", "qurey=-3")}}) ==
        Words{"s1 2 3 ? 1 1", "marks.not-computed broken"});
}

TEST_CASE("a damaged, foreign or repeated file is named, and the rest are marked") {
  const std::string file = work_of("s1", "2");
  CHECK(marked({{"new", "\xEF\xBB\xBF" + file},
                {"old", work_of("S1", "1")},
                {"cut", file.substr(0, 100)},
                {"scene", scene_to_json(homework())},
                {"other", work_of("s2", "2", "", "week-2")}}) ==
        Words{"s1 3 3 1 1 1", "marks.repeated old", "marks.damaged cut", "marks.damaged scene", "marks.foreign other"});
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
