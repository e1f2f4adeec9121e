// A scene survives a link, a reload and Reset, and a guide speaks only of the scene on screen.
#include "edits.hpp"
#include "sitting.hpp"
#include "ui/outline/sharing.hpp"

using namespace dikkat;

namespace {

Workspace opened_on(std::string_view link) {
  Workspace workspace;
  workspace.load(scene_from_link(link));
  return workspace;
}

void wander(Workspace& workspace, Random& random) {
  const Lab& lab = workspace.lab();
  const Parameter& parameter = lab.parameters[random.below(count_of(lab.parameters))];
  // A cell is edited through the trace, and these labs' traces can take seconds.
  const bool slow = lab.id == "translator" || lab.id == "signal";
  switch (random.below(12)) {
    case 0: return workspace.open(labs()[random.below(count_of(labs()))]);
    case 1:
    case 2: return workspace.go_to_step(random.below(count_of(workspace.guide()) + 1));
    case 3: return workspace.undo();
    case 4: return workspace.reset();
    case 5: return workspace.replace(Params(lab));
    case 6: return workspace.set_view("lang", languages()[random.below(3)]);
    case 7: {
      const Value usual = Params(lab).value(parameter.name);
      refusal_of([&] { workspace.set(parameter.name, usual); });
      return;
    }
    default:
      if (!slow || !parameter.is_table()) vary(workspace, parameter, random);
  }
}

}  // namespace

TEST_CASE("any state that edits, steps and changes of lab reach survives a link, a saved scene and a reload") {
  Random random(1);
  Workspace workspace;
  for (int move = 1; move <= 600; ++move) {
    wander(workspace, random);
    const std::string link = scene_to_link(workspace.scene());
    INFO(move, ": ", link.substr(0, 400));
    const Workspace linked = opened_on(link);
    REQUIRE(linked.params() == workspace.params());
    REQUIRE(linked.view() == workspace.view());
    // Share makes its link from the JSON.
    REQUIRE(scene_to_link(scene_from_json(scene_to_json(workspace.scene()))) == link);
    if (move % 20 != 0) continue;
    const Workspace after = reloaded(workspace);
    REQUIRE(after.session() == workspace.session());
    for (const Lab& lab : labs()) REQUIRE(after.params_of(lab) == workspace.params_of(lab));
  }
}

TEST_CASE("a default that is chosen during a step stays chosen") {
  Workspace workspace = opened_on("#lab=self-attention&step=2");
  CHECK(workspace.params().text("mask") == "none");
  workspace.set("mask", std::string("causal"));
  CHECK(scene_to_link(workspace.scene()) == "#lab=self-attention&mask=causal&step=2");
  CHECK(opened_on("#lab=self-attention&mask=causal&step=2").finish()["weights"].values(0, 0) == 1);
  workspace.go_to_step("qkv");
  CHECK(scene_to_link(workspace.scene()) == "#lab=self-attention&step=1");
}

TEST_CASE("Reset gives the teacher's scene, or the step's, after a reload too") {
  Workspace first = opened_on("#lab=self-attention&seed=9&tokens=a+b");
  first.set("seed", 3.0);
  Workspace workspace = reloaded(first);
  workspace.reset();
  CHECK(workspace.params() == params_of("self-attention", R"({"seed": 9, "tokens": ["a", "b"]})"));
  workspace.go_to_step("heads");
  workspace.set("heads", 4.0);
  workspace.reset();
  CHECK(workspace.params() == params_of("self-attention", R"({"heads": 2})"));

  Workspace in_step = opened_on("#lab=attention&step=7&query=2,0,0");
  in_step.set("query", Matrix{{1, 1, 1}});
  in_step.reset();
  CHECK(in_step.params().matrix("query") == Matrix{{2, 0, 0}});
}

TEST_CASE("the guide gives back the learner's own text, and says so") {
  Workspace first = opened_on("#lab=self-attention");
  first.type("tokens", "my own words");
  first.go_to_step(1);
  CHECK(first.step_remark()->key == "lesson.set-aside");
  first.go_to_step(2);
  Workspace workspace = reloaded(first);
  workspace.go_to_step(0);
  CHECK(workspace.params() == params_of("self-attention", R"({"tokens": ["my", "own", "words"]})"));
}

TEST_CASE("a step quotes no number of a scene that it does not describe") {
  Workspace workspace = opened_on("#lab=attention&step=3");
  workspace.finish();
  CHECK(workspace.quoted_trace() != nullptr);
  CHECK(!workspace.step_remark());
  workspace.type("tokens", "river water");
  workspace.finish();
  CHECK(workspace.quoted_trace() == nullptr);
  CHECK(workspace.step_remark()->key == "lesson.strayed");
  workspace.go_to_step(3);
  CHECK(workspace.step_fits());
}

TEST_CASE("every step says what it leaves free, and its solution stays within that") {
  for (const Lab& lab : labs()) {
    for (const GuideStep& step : read_guide(lab)) {
      INFO(lab.id, ": ", step.id);
      CHECK(step.free);
      if (step.solution) CHECK(step.fits(*step.solution));
    }
  }
}

TEST_CASE("an exercise is not solved the easy wrong way") {
  // Each meets the exercise's numbers, on a scene that it does not ask for.
  for (const char* link :
       {"#lab=cross-attention&step=6&source_tokens=K", "#lab=cross-attention&step=4&source_tokens=masaya+Kedi",
        "#lab=attention&step=6&states=0,0,0;0,0,0;9,0,0;0,0,0", "#lab=attention&step=7&states=0,0,0;0,0,0;0,0,0;0,0,0",
        "#lab=self-attention&step=4&padding=1,2", "#lab=self-attention&step=7&mask=none&padding=0,1,2",
        "#lab=decoder&step=5&vocabulary=I&targets=I", "#lab=batchnorm&step=3&input=-1,0;1,1",
        "#lab=batchnorm&step=7&batch=1&mode=eval", "#lab=signal&step=7&activation=linear&init_std=0.01"}) {
    INFO(link);
    Workspace workspace = opened_on(link);
    workspace.finish();
    CHECK(workspace.solved().empty());
  }
}

TEST_CASE("a scene that passes during typing solves nothing, and nor does the one that a graded page opens on") {
  Workspace workspace = opened_on("#lab=attention&step=7");
  workspace.set_gesture(1);
  workspace.set("query", Matrix{{0, 0, 0}});
  workspace.finish();
  CHECK(workspace.solved().empty());
  workspace.set_gesture(0);
  workspace.unearned = workspace.params();
  workspace.work({});
  CHECK(workspace.solved().empty());
  workspace.unearned.reset();
  workspace.work({});
  CHECK(workspace.solved().contains("attention/even"));
}

TEST_CASE("a mistyped name in a teacher's check is pointed out, and two guides do not share their marks") {
  const auto scene = [](const std::string& check) {
    return scene_from_json(R"({"lab": "attention", "view": {"step": 1, "guide": {"steps": [{"check": [")" + check +
                           R"("]}]}}})");
  };
  Workspace workspace;
  workspace.load(scene("weights.0 > 0.1"));
  workspace.finish();
  CHECK(workspace.is_solved(*workspace.step()));
  CHECK(!workspace.step_remark());
  for (const std::string name : {"weigths.0", "weights.9", "tokns#"}) {
    workspace.load(scene(name + " > 0.1"));
    workspace.finish();
    CHECK(!workspace.is_solved(*workspace.step()));
    CHECK(contains(Messages()(workspace.step_remark().value()), name));
    CHECK(contains(join(cautions(workspace, workspace.scene(), Messages()), " "), name));
  }
}

TEST_CASE("Share offers the parts that do not apply yet, and warns of an exercise that cannot be reached") {
  Workspace workspace = opened_on("#lab=embeddings");
  workspace.finish();
  const Messages text("en", "embeddings");
  CHECK(contains(sharing_outline(workspace, text).dump(), "control.steps"));
  CHECK(cautions(workspace, workspace.scene(), text).empty());
  const Words warnings = cautions(workspace, scene_from_link("#lab=embeddings&show=guide+figure.plane"), text);
  REQUIRE(warnings.size() == 1);
  CHECK(contains(warnings.front(), "step 8"));
  const Scene mistyped = scene_from_link("#show=figure.wieghts+figure.allowed+panel.heads+control.sed+guide");
  CHECK(unknown_parts(*run(mistyped.params), mistyped.view) == Words{"figure.wieghts", "control.sed"});
}
