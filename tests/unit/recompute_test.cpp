// An edit recomputes only what depends on it, and what is kept never changes a result.
#include "canvas.hpp"
#include "edits.hpp"
#include "format/trace_json.hpp"

using namespace dikkat;

namespace {

// Of `names`, those whose numbers are in the same memory after the edit as before it.
std::string kept_through(std::string_view lab, std::string_view edit, const Words& names) {
  Runner runner;
  runner.start(params_of(lab));
  const auto before = runner.advance(Milliseconds::max());
  runner.start(params_of(lab, edit));
  const auto after = runner.advance(Milliseconds::max());
  Words kept = names;
  std::erase_if(kept,
                [&](const std::string& name) { return (*before)[name].values.data() != (*after)[name].values.data(); });
  return join(kept, " ");
}

}  // namespace

TEST_CASE("an edit leaves alone what does not depend on it") {
  constexpr std::string_view kIdentity = "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]}";
  const Words stages{"q", "k", "v", "weights", "context", "output"};
  CHECK(kept_through("self-attention", R"({"wo":)" + std::string(kIdentity), stages) == "q k v weights context");
  CHECK(kept_through("self-attention", R"({"wv":)" + std::string(kIdentity), stages) == "q k weights");
  CHECK(kept_through("self-attention", R"({"mask": "none"})", stages) == "q k v");
  CHECK(kept_through("cross-attention", R"({"decoder_seed": 1})", {"encoder_output", "cross_weights"}) ==
        "encoder_output");
  CHECK(kept_through("signal", R"({"formula": "pytorch"})", {"std_plain", "std_batchnorm", "grad_layernorm"}) ==
        "std_plain grad_layernorm");
  CHECK(kept_through("embeddings", R"({"analogy": ["erkek", "kral", "kadın"]})", {"cosine", "analogy_scores"}) ==
        "cosine");
  CHECK(kept_through("words", R"({"search": "kral"})", {"tfidf", "similarity"}) == "tfidf similarity");
  CHECK(kept_through("translator", R"({"source": "kuş"})", {"loss", "alignment_accuracy", "alignment"}) ==
        "loss alignment_accuracy");
}

TEST_CASE("moving a scale draws no random number again") {
  for (const auto& [lab, scale] : Facts{{"self-attention", "init_std"},
                                        {"cross-attention", "init_std"},
                                        {"decoder", "init_std"},
                                        {"signal", "init_std"},
                                        {"batchnorm", "std"}}) {
    INFO(lab);
    Workspace workspace;
    const unsigned at_first = Random::draws;
    workspace.load({params_of(lab, lab == "batchnorm" ? R"({"steps": 0})" : "{}"), Params(view_settings())});
    workspace.finish();
    const unsigned drawn = Random::draws;
    workspace.set(scale, 0.3);
    workspace.finish();
    CHECK(drawn > at_first);
    CHECK(Random::draws == drawn);
  }
}

TEST_CASE("selecting a cell computes no trace") {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  const Point cell = middle_of(app, {"q", "1", "1"});
  const int revision = app.workspace().trace_revision();
  ImGui::GetIO().AddMousePosEvent(cell.x, cell.y);
  for (const bool down : {true, false}) ImGui::GetIO().AddMouseButtonEvent(0, down);
  app.frame(0.016);
  CHECK(app.subject() == "q");
  CHECK(app.workspace().trace_revision() == revision);
}

TEST_CASE("after any edit, finished or abandoned, the trace is that of a fresh run") {
  Random random(0);
  for (const Lab& lab : labs()) {
    const Params start = small_params(lab);
    Workspace workspace;
    workspace.load({start, Params(view_settings())});
    const std::string at_start = trace_to_json(workspace.finish());
    for (int round = 0; round < 3 * count_of(lab.parameters); ++round) {
      const Parameter& parameter = lab.parameters[round / 3];
      INFO(lab.id, ": ", parameter.name);
      vary(workspace, parameter, random);
      for (int slices = random.below(12); slices > 0; --slices) workspace.work({});
      if (round % 3 == 1) CHECK(trace_to_json(workspace.finish()) == trace_to_json(*run(workspace.params())));
      if (round % 3 != 2) continue;
      workspace.replace(start);
      CHECK(trace_to_json(workspace.finish()) == at_start);
    }
  }
}
