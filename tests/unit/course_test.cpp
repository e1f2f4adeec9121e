// The map, and the examples in each reader's language.
#include "workspace/course.hpp"

#include "canvas.hpp"
#include "labs/translator/picture.hpp"
#include "solving.hpp"

using namespace dikkat;

namespace {

// Every wrong choice and known mistake; or the lab's ready-made scenes.
void try_the_easy_ways(Workspace& workspace, const std::string& language) {
  const GuideStep& step = *workspace.step();
  const Quiz quiz = step.question.value_or(Quiz());
  for (int choice = 1; choice <= quiz.choices; ++choice) {
    if (choice != quiz.right) workspace.answer(std::to_string(choice));
  }
  for (int i = 0; i < count_of(quiz.mistakes); ++i) {
    workspace.answer(number_named(workspace, quiz.mistakes[i]));
    CHECK(workspace.attempts().at(step.exercise).reason == "because." + std::to_string(i));
  }
  if (step.question) return;
  const Params start = workspace.params();
  for (const Preset& preset : presets_beside(start, language)) {
    // One that changes only what the step leaves free is a fair answer.
    if (step.fits(preset.params)) continue;
    workspace.replace(preset.params);
    workspace.finish();
  }
  workspace.replace(start);
}

}  // namespace

TEST_CASE("a recorded pass says how its blocks are wired") {
  const auto trace = run(params_of("translator", R"({"depth": 2, "width": 8})"));
  const FlowFigure flow = translator_flow(*trace, "", 1);
  REQUIRE(flow.lanes.size() == 2);
  REQUIRE(flow.lanes[1].parts.size() == 4);
  const PassBlock& cross = flow.lanes[1].parts[2].block;
  CHECK(cross.picture == "decoder2_cross_weights");
  CHECK(cross.follows == "decoder2_self");
  CHECK(cross.reads == "encoder2_ff");
  CHECK((cross.skipped && cross.normalised));
  const PassBlock& embedding = flow.lanes[0].parts[0].block;
  CHECK(embedding.picture == "source_input");
  CHECK((embedding.follows.empty() && !embedding.skipped && !embedding.normalised));
  CHECK(flow.lanes[0].parts[2].block.picture == "encoder2_ff_relu");
  for (const FlowFigure::Lane& lane : flow.lanes) {
    for (const FlowFigure::Part& part : lane.parts) CHECK(lab_of_part(part.id) != nullptr);
  }
}

TEST_CASE("the map's first frame computes nothing") {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  app.open_map();
  app.frame(0.016);
  REQUIRE(app.map() != nullptr);
  CHECK(app.map()->workspace().trace() == nullptr);
  CHECK(app.busy());
}

TEST_CASE("entering a lab gives the reader's example, and never replaces anyone's own scene") {
  Workspace workspace;
  const Lab& lab = find_lab("self-attention");
  workspace.enter(lab, "en");
  CHECK(scene_to_link(workspace.scene()) == "#lab=self-attention&example=en");
  CHECK(!workspace.can_undo());
  CHECK(workspace.finish()["weights"].values == (*run(Params(lab)))["weights"].values);
  workspace.enter(lab, "zh");
  CHECK(join(workspace.params().words("tokens"), " ") == "猫 爬上 桌子");

  workspace.set("seed", 3.0);
  workspace.enter(lab, "tr");
  CHECK(scene_to_link(workspace.scene()) == "#lab=self-attention&seed=3&example=zh");
  workspace.reset();
  CHECK(scene_to_link(workspace.scene()) == "#lab=self-attention&example=zh");
  CHECK(presets_beside(workspace.params(), "zh").at(1).params.text("example") == "zh");

  workspace.load(scene_from_link("#lab=attention&show=header+figure.query"));
  workspace.enter(find_lab("attention"), "en");
  CHECK(workspace.params().gives_nothing());
}

TEST_CASE("an example's words have their placed vectors only in that example") {
  const auto first = [](const char* json) { return (*run(params_of("self-attention", json)))["embeddings"].at({}); };
  CHECK(first(R"({"example": "en"})") == 1.5F);
  CHECK(first(R"({"tokens": ["cats"]})") != 1.5F);
}

// tests/browser/guides.test.js has those of the labs that train for long.
TEST_CASE("every step's words and exercise work on each language's example" * doctest::test_suite("sweeps")) {
  for (const Lab& lab : labs()) {
    for (const std::string& language : languages()) {
      if (trains_long(lab) || (language != "en" && example_for(lab, language) == example_for(lab, "en"))) continue;
      Workspace workspace;
      workspace.enter(lab, language);
      for (int number = 1; number <= count_of(workspace.guide()); ++number) {
        workspace.go_to_step(number);
        const GuideStep& step = *workspace.step();
        INFO(lab.id, " ", language, " ", step.id);
        CHECK(!workspace.step_remark());
        const Trace& trace = workspace.finish();
        for (const char* part : {"text", "hint", "then", "why"})
          CHECK(!contains(step.say(part, Messages(language, lab.id), &trace, workspace.params()), "–"));
        if (!step.is_exercise()) continue;
        try_the_easy_ways(workspace, language);
        CHECK(!workspace.is_solved(step));
        solve(workspace);
        CHECK(workspace.is_solved(step));
      }
    }
  }
}

TEST_CASE("a step names the right word in each language") {
  for (const auto& [language, start] :
       {std::pair("en", "“king” is in 2"), {"tr", "“kral” is in 2"}, {"zh", "“国王” is in 2"}}) {
    Workspace workspace;
    workspace.enter(find_lab("words"), language);
    workspace.go_to_step("idf");
    const Trace& trace = workspace.finish();
    const std::string said = workspace.step()->say("text", Messages("en", "words"), &trace, workspace.params());
    CHECK(contains(said, start));
    CHECK(contains(said, "” is in 1,"));
  }
}

TEST_CASE("the course goes on at the first lab with an exercise left") {
  Workspace workspace;
  CHECK(start_label(workspace, "en") == "Start from the beginning");
  for (const std::string& id : workspace.exercises(labs().front())) workspace.mark_solved(id);
  CHECK(progress_in(workspace, labs().front()).is_done());
  CHECK(&lab_to_go_on_with(workspace) == &labs()[1]);
}
