#include "workspace/workspace.hpp"

#include "support.hpp"
#include "workspace/playback.hpp"

using namespace dikkat;

TEST_CASE("a drag is one undo step") {
  Workspace workspace;
  workspace.set("seed", 1.0);
  workspace.set_gesture(2);
  for (const double scale : {0.6, 0.7, 0.8}) workspace.set("init_std", scale);
  workspace.undo();
  CHECK(workspace.params() == params_of("self-attention", R"({"seed": 1})"));
  workspace.redo();
  CHECK(workspace.params().number("init_std") == 0.8);
}

TEST_CASE("a refused edit changes nothing") {
  Workspace workspace;
  CHECK_THROWS_AS(workspace.set("heads", 3.0), Refusal);
  CHECK(workspace.params() == params_of("self-attention"));
  CHECK(!workspace.can_undo());
}

TEST_CASE("changing lab keeps edits") {
  Workspace workspace;
  workspace.set("seed", 9.0);
  workspace.open(find_lab("signal"));
  workspace.open(find_lab("self-attention"));
  CHECK(workspace.params().number("seed") == 9);
}

TEST_CASE("an edited vector stays with its word while the sentence is retyped") {
  Workspace workspace;
  workspace.finish();
  workspace.set_cell({"embeddings", {0, 1, 3}}, 7);
  workspace.set_gesture(3);
  workspace.set("tokens", Words{"m"});
  workspace.set("tokens", Words{"masaya", "köpek", "masaya"});
  workspace.set_gesture(0);
  CHECK(workspace.finish()["embeddings"].values.slice_rows(2, 1) == Matrix{{0, 1.5, 0, 7}});

  workspace.set_cell({"embeddings", {0, 0, 0}}, -1);
  CHECK(workspace.finish()["embeddings"].values(2, 0) == -1);
}

TEST_CASE("masks and padding follow the sentence's length") {
  Workspace workspace;
  workspace.replace(params_of(
      "self-attention", R"({"mask": "custom", "allowed": [[1, 1, 1], [0, 1, 0], [0, 0, 1]], "padding": [0, 2]})"));
  workspace.set("tokens", Words{"Kedi", "b"});
  CHECK(workspace.params().matrix("allowed") == Matrix{{1, 1}, {0, 1}});
  CHECK(workspace.params().matrix("padding") == Matrix{{0}});
}

TEST_CASE("an edited weight is marked, and putting it back leaves no edit") {
  Workspace workspace;
  const Cell cell{"wq", {0, 1, 2}};
  const float drawn = workspace.finish()["wq"].at(cell.at);
  workspace.set_cell(cell, 3);
  CHECK(workspace.finish()["wq"].is_edited(cell.at));
  CHECK(!workspace.finish()["wq"].is_edited({0, 0, 0}));
  workspace.set_cell(cell, drawn);
  CHECK(!workspace.params().given("wq"));
}

TEST_CASE("a display setting computes nothing") {
  Workspace workspace;
  const Trace* before = &workspace.finish();
  workspace.set("transposed", true);
  CHECK(&workspace.finish() == before);
}

TEST_CASE("work that is sliced, abandoned and resumed gives the same trace") {
  Workspace workspace;
  workspace.open(find_lab("signal"));
  for (int slice = 0; slice < 5; ++slice) CHECK(!workspace.work({}));
  CHECK(workspace.scheduler().progress() > 0);
  workspace.set("init_std", 0.2);
  CHECK(workspace.finish()["grad_batchnorm"].values == (*run(workspace.params()))["grad_batchnorm"].values);
}

TEST_CASE("playing runs to the end and stops, as one undo step") {
  Workspace workspace;
  Playback playback(workspace);
  playback.play("reveal");
  for (int tick = 0; tick < 100; ++tick) {
    workspace.finish();
    playback.tick(0.1);
  }
  CHECK(workspace.params().integer("reveal") == 3);
  CHECK(playback.playing().empty());
  workspace.undo();
  CHECK(workspace.params().integer("reveal") == 0);
}

TEST_CASE("playing goes on through other edits, and stops when its own number is set or the scene is replaced") {
  Workspace workspace;
  workspace.open(find_lab("decoder"));
  Playback playback(workspace);
  playback.play("steps");
  workspace.set("temperature", 2.0);
  CHECK(playback.playing() == "steps");
  workspace.set("steps", 7.0);
  CHECK(playback.playing().empty());
  playback.play("steps");
  workspace.open(find_lab("attention"));
  CHECK(playback.playing().empty());
}

TEST_CASE("during long work, the last trace is shown but not quoted") {
  Workspace workspace;
  workspace.open(find_lab("translator"));
  workspace.finish();
  CHECK(workspace.current_trace() == workspace.trace());
  workspace.set("steps", 100'000.0);
  REQUIRE(!workspace.work(Milliseconds(125)));
  CHECK(workspace.trace() != nullptr);
  CHECK(workspace.current_trace() == nullptr);
}
