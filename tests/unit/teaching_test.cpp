// What a teacher starts from, and the kinds of question that are marked later.
#include "exports/spreadsheet.hpp"
#include "homework_support.hpp"
#include "resources.hpp"
#include "text/numbers.hpp"
#include "workspace/guide/lesson_copy.hpp"
#include "workspace/guide/plans.hpp"
#include "workspace/guide/reference.hpp"
#include "workspace/marking/draft_review.hpp"
#include "workspace/session/asked_value.hpp"
#include "workspace/session/card.hpp"

namespace dikkat {
namespace {

std::string alone_in_homework(const Json& step, bool personal = true) {
  return Json{{"homework", {{"personal", personal}}}, {"steps", {step}}}.dump();
}

SeedTrial finished_trial(const Json& step) {
  SeedTrial trial(alone_in_homework(step));
  while (!trial.work(Milliseconds(100))) continue;
  return trial;
}

std::string cautions_in(const Review& review) {
  Words said;
  for (const Message& caution : review.cautions) said.push_back(Messages()(caution));
  return join(said, "\n");
}

std::set<std::string> ready_ids() {
  std::set<std::string> ids;
  const Json plans = teaching_plans("en")["plans"];
  for (const Json& plan : plans) {
    for (const Json& meeting : plan["meetings"]) ids.insert(meeting["homework"].get<std::string>());
  }
  return ids;
}

// Does each exercise by its own solution or answer, and hands in.
std::string solved_file(const Json& guide, const std::string& student) {
  LearnerSession session;
  session.lesson.load(scene_with(guide));
  session.assignment.set_student(student);
  for (int number = 1; number <= count_of(guide["steps"]); ++number) {
    session.lesson.go_to_step(number);
    const GuideStep step = *session.lesson.step();
    if (step.solution) {
      CHECK_FALSE_MESSAGE(step.checks_hold(session.finish(), session.workspace.params()), step.id, " ", student);
      session.workspace.replace(*step.solution);
      session.finish();
    } else if (step.asks == Asks::kNumber) {
      const auto value = look_up_reference(step.question->answer, session.finish(), session.workspace.params());
      session.exercises.answer(exact_text(std::get<double>(value)));
    } else {
      session.exercises.answer(step.asks == Asks::kText ? "In words." : std::to_string(step.question->right));
    }
  }
  return hand_in(session, "2026-01-01");
}

TEST_CASE("every ready homework is solved by its own solutions, for 50 students" * doctest::test_suite("sweeps")) {
  for (const std::string& id : ready_ids()) {
    for (const std::string& language : languages()) {
      const Json guide = ready_homework(id, language);
      Facts files;
      for (int student = 1; student <= SeedTrial::kStudents; ++student)
        files.emplace_back(std::to_string(student), solved_file(guide, language + std::to_string(20260000 + student)));
      const std::vector<Words> table = table_of(guide, files);
      CHECK(table.size() == files.size());
      for (const Words& row : table) {
        for (int i = 0; i < count_of(guide["steps"]); ++i) {
          const Json& step = guide["steps"][i];
          CHECK_MESSAGE(row[3 + i] == (step.contains("asks") ? "?" : step.value("points", Json(1)).dump()), id, " ",
                        step["id"].dump(), " ", row[0]);
        }
      }
    }
  }
}

TEST_CASE("no ready question shows the number that another asks for") {
  Scheduler scheduler;
  for (const std::string& id : ready_ids()) {
    const Guide steps = read_guide(labs().front(), ready_homework(id, "en").dump(), {}, "ada");
    const auto answer_in = [&](const GuideStep& asking, const GuideStep& shown) {
      const std::string answer = asking.question.value_or(Quiz()).answer;
      return look_up_reference(answer, *trace_when_ready(scheduler, *shown.params, Milliseconds::max()), *shown.params);
    };
    for (const GuideStep& asking : steps) {
      if (asking.asks != Asks::kNumber || parse_number(asking.question.value_or(Quiz()).answer)) continue;
      for (const GuideStep& other : steps) {
        if (&other != &asking && other.lab == asking.lab)
          CHECK_MESSAGE((answer_in(asking, asking) != answer_in(asking, other)), id, " ", asking.id, " ", other.id);
      }
    }
  }
}

TEST_CASE("a ready question opens without a caution, and its right choice is true of its scene") {
  const Json bank = Json::parse(resource("core/workspace/guide/plans.json"))["questions"];
  std::set<std::string> seen;
  Scheduler scheduler;
  for (const std::string& id : ready_ids()) {
    for (const std::string& language : languages()) {
      const Json steps = ready_homework(id, language)["steps"];
      for (const Json& step : steps) {
        if (!seen.insert(language + step["id"].dump()).second) continue;
        INFO(language, step["id"].dump());
        std::optional<Review> review;
        while (!review) review = review_draft(alone_in_homework(step), scheduler, Milliseconds(100));
        CHECK(cautions_in(*review) == "");
        const Json claims = bank[step["id"].get<std::string>()].value("holds", Json::array());
        CHECK((!step.contains("choices") || !claims.empty()));
        for (Json claim : claims) {
          Json params = step["params"];
          params.update(claim.value("params", Json::object()));
          claim.update({{"lab", step["lab"]}, {"params", params}});
          const GuideStep stated = read_guide(labs().front(), alone_in_homework(claim), {}, "ada").front();
          CHECK(stated.checks_hold(*trace_when_ready(scheduler, *stated.params, Milliseconds::max()), *stated.params));
        }
      }
    }
  }
  CHECK(seen.size() == bank.size() * languages().size());
}

TEST_CASE("each link of a plan presents its step, in its language") {
  for (const std::string& language : languages()) {
    const Json plans = teaching_plans(language)["plans"];
    for (const Json& plan : plans) {
      for (const Json& meeting : plan["meetings"]) {
        for (const Json& part : meeting["parts"]) {
          LearnerSession session;
          session.lesson.load(scene_from_link(part["link"].get<std::string>()));
          CHECK(session.lesson.step_number() == part["first"]);
          CHECK(session.lesson.step_fits());
          CHECK((session.workspace.view().flag("present") && session.workspace.view().text("lang") == language));
        }
      }
    }
  }
}

TEST_CASE("a copied lesson has the scenes, words and answers of the original") {
  Words lessons{std::string(kFirstHour)};
  for (const Lab& lab : labs()) lessons.push_back(lab.id);
  for (const std::string& lesson : lessons) {
    for (const std::string& language : languages()) {
      const Guide& original = lesson_for_reader(lesson, language);
      const Guide copy = read_guide(
          labs().front(), Json{{"homework", Json::object()}, {"steps", copy_of_lesson(lesson, language)}}.dump());
      REQUIRE(copy.size() == original.size());
      for (const GuideStep& step : original) {
        INFO(language, " ", step.exercise);
        const GuideStep& own = copy[step.number - 1];
        CHECK((own.params == step.params && own.solution == step.solution && own.asks == step.asks &&
               own.free == step.free));
        const bool is_quick = step.params && (step.lab->id == "words" || step.lab->id == "attention");
        LearnerSession session;
        if (is_quick) session.lesson.load({*step.params, Params(view_settings())});
        const Trace* trace = is_quick ? &session.finish() : nullptr;
        for (const char* part : {"title", "text", "hint", "then", "choices.1", "because.0"}) {
          const auto said = [&](const GuideStep& one) {
            return one.say(part, Messages(language), trace, session.workspace.params());
          };
          CHECK(said(own).starts_with(said(step)));
        }
      }
    }
  }
}

TEST_CASE("a trial counts the students whom a solution serves, and those who need do nothing") {
  Json step = Json::parse(R"({"lab": "self-attention", "check": ["weights.0.1.0 > 0.5"], "free": ["embeddings"]})");
  const SeedTrial unsolved = finished_trial(step);
  CHECK((unsolved.tried == 50 && unsolved.already_met > 10 && unsolved.already_met < 40));
  CHECK(contains(cautions_in(unsolved.review()), "already met"));

  LearnerSession session;
  session.lesson.load(default_scene("self-attention"));
  const auto kept = [&] { return solution_in(alone_in_homework(step), session.finish(), session.workspace.params()); };
  step["check"] = {"weights.0.1.0 > 0.95"};
  CHECK(refusal_from(kept)->key == "refusal.solution-unmet");
  session.workspace.set("mask", std::string("none"));
  CHECK(refusal_from(kept)->key == "refusal.solution-not-free");

  step.update({{"check", {"weights.0.1.0 == 0"}}, {"free", {"mask", "window"}}});
  session.workspace.set_all({{"mask", std::string("window")}, {"window", 1.0}});
  step["solution"] = Json::parse(kept());
  CHECK(step["solution"] == Json{{"mask", "window"}, {"window", 1}});
  CHECK(finished_trial(step).solved == 50);

  step.update({{"check", {"weights.0.1.0 > 0.5"}}, {"free", {"init_std"}}, {"solution", {{"init_std", 2}}}});
  CHECK(contains(cautions_in(finished_trial(step).review()), "for only"));
}

Json marked_later() {
  return Json::parse(R"({"homework": {"id": "late", "once": true}, "steps": [
    {"id": "a", "lab": "attention", "text": "Raise it.", "check": ["weights.3 > 50%"], "free": ["query"], "points": 2.5},
    {"id": "b", "lab": "attention", "text": "Read it.", "answer": "scores.3", "point": ["scores", 3], "free": []},
    {"id": "c", "lab": "attention", "text": "Is it?", "choices": ["no", "yes", "maybe"], "right": 2},
    {"id": "d", "lab": "attention", "text": "Why?", "asks": "text", "points": 4, "rubric": "Because."}]})");
}

Json without_answers() {
  Json guide = marked_later();
  guide["homework"]["withheld"] = true;
  guide["steps"][0].merge_patch({{"check", nullptr}, {"asks", "scene"}});
  guide["steps"][1].merge_patch({{"answer", nullptr}, {"asks", "number"}, {"covered", true}});
  guide["steps"][2].erase("right");
  return guide;
}

// `answers` are for the last three steps.
void do_without_answers(LearnerSession& session, const std::string& student, float query, const Words& answers) {
  session.lesson.load(scene_with(without_answers()));
  session.assignment.set_student(student);
  session.lesson.go_to_step(1);
  session.workspace.set("query", Matrix{{query, 0, 0}});
  session.finish();
  for (int i = 0; i < count_of(answers); ++i) {
    session.lesson.go_to_step(2 + i);
    session.finish();
    session.exercises.answer(answers[i]);
  }
}

std::string file_without_answers(const std::string& student, float query, const Words& answers,
                                 const std::string& saved = "1") {
  LearnerSession session;
  do_without_answers(session, student, query, answers);
  return hand_in(session, saved);
}

TEST_CASE("without its answers, a homework tells the student nothing, and takes a change of mind") {
  LearnerSession session;
  do_without_answers(session, "Ada", -3, {"-0.81", "1", "Because"});
  CHECK(session.progress.solved().empty());
  session.lesson.go_to_step(3);
  const Card wrong = card_of(session, Messages());
  session.exercises.answer("2");
  const Card right = card_of(session, Messages());
  CHECK((right.answer == "2" && right.state == "answered" &&
         without_styles(right.feedback) == without_styles(wrong.feedback)));
  session.lesson.go_to_step(2);
  session.finish();
  CHECK(asked_value(session).tensor == "scores");
  CHECK_THROWS_AS(session.exercises.answer("many"), Refusal);
  session.lesson.go_to_step(4);
  CHECK_THROWS_AS(session.exercises.answer(std::string(4001, 'a')), Refusal);
  session.workspace.set("scale", true);
  session.finish();
  CHECK(session.progress.attempt_at(*session.lesson.step())->scene == "#lab=attention&scale=true");

  const std::string file = hand_in(session, "1");
  CHECK(marks_of(marked_later(), {{"a", file}}) == Words{"Ada 4.5 8.5 2.5 1 1 ?"});
  Marking resumed(scene_with(without_answers()));
  CHECK_THROWS_AS(resumed.require_answers(), Refusal);
  resumed.add("a", file);
  CHECK(resumed.work(Milliseconds(100)));
  LearnerSession later;
  later.lesson.load(scene_with(without_answers()));
  resumed.resume(later);
  CHECK(hand_in(later, "1") == file);
}

TEST_CASE("the marks have points, each answer, the commonest mistake, and the teacher's scores") {
  Marking marking(scene_with(marked_later()));
  marking.add("ada 1", file_without_answers("Ada", -3, {"-0.81", "2", "=first"}));
  marking.add("ada 2", file_without_answers("Ada", -3, {"1/2", "3", "=second, \"quoted\"\nline"}, "2"));
  marking.add("bo", file_without_answers("Bo", 1, {"50%", "3"}));
  marking.add("cy", file_without_answers("Cy", -3, {"-0,4", "1"}));
  while (!marking.work(Milliseconds(100))) continue;
  CHECK(marking.commonest_mistakes(Messages()) == Words{"", "0.5 (2×)", "C. maybe (2×)", ""});

  const Marking::AnswerToScore written = marking.answers_to_score(Messages()).at(0);
  CHECK((written.row == 0 && written.exercise == 3 && written.rubric == "Because." && written.points == 4));
  marking.scores[written.key] = 3.25;
  const std::vector<Words> table = marking.table(Messages());
  CHECK(Words(table[1].begin(), table[1].begin() + 7) == Words{"Ada", "5.75", "8.5", "2.5", "0", "0", "3.25"});
  CHECK((table[2][1] == "" && table[2][6] == "?"));
  const std::string csv = to_csv(marking.spreadsheet(Messages(), true), true);
  CHECK(contains(csv,
                 "Ada;5,75;8,5;2,5;0;0;3,25;2;ada 2;#lab=attention&query=-3,0,0;1/2;C. maybe;\"'=second, "
                 "\"\"quoted\"\"\nline\";\n"));
  CHECK(contains(csv, ";-0,4;A. no;"));
}

TEST_CASE("a step's picture must be in the file, and a changed one changes the question") {
  Json guide = week_one();
  for (const std::string& data :
       {std::string("https://example.org/a.png"), std::string("data:image/svg+xml;base64,AAAA"),
        "data:image/png;base64," + std::string(limit::kStepPicture, 'A')}) {
    guide["steps"][2]["picture"] = {{"data", data}};
    CHECK_THROWS_AS(check_scene(scene_with(guide)), Refusal);
  }
  guide["steps"][2]["picture"] = {{"data", "data:image/png;base64,AAAA"}};
  const std::string file = week_one_file("Ada", "1", "", guide);
  CHECK(marks_of(guide, {{"a", file}}) == Words{"Ada 2 3 1 1 0"});
  guide["steps"][2]["picture"]["data"] = "data:image/png;base64,BBBB";
  CHECK(marks_of(guide, {{"a", file}}) == Words{"Ada 2 3 1 1 ?"});
}

}  // namespace
}  // namespace dikkat
