// A lab that is handed a library, with a tiny model behind it.
#include "../fuzz/model_files.hpp"
#include "library/model_library.hpp"
#include "support.hpp"
#include "workspace/scheduler.hpp"

using namespace dikkat;

namespace {

// As a Worker does, it replies to a request only when it is polled a second time.
struct SlowHost : ModelHost {
  Engine engine;
  std::string pending;
  Words fetched;  // every name that it has been asked for

  explicit SlowHost(const char* config = kGpt2Config) {
    engine.add_tokenizer("m", kBpeFile);
    engine.begin_weights("m", config, Use::kGeneration);
    engine.feed_weights(smallest_weights(config));
    engine.finish_weights();
  }

  Presence presence(const std::string& /*model*/, Use /*use*/) override { return Presence::kPresent; }

  Reply poll(const Request& request) override {
    if (std::exchange(pending, request.key()) != request.key()) return {.pause = {0, true}};
    for (const Fetch& fetch : request.fetches) fetched.push_back(fetch.name);
    return {decode_tensors(encode_tensors(engine.fetch(request).finish()))};
  }

  int times_fetched(const char* name) const { return static_cast<int>(std::ranges::count(fetched, name)); }
};

const Trace& settled_trace(Scheduler& scheduler, const Params& params) {
  for (int frame = 0; frame < 100 && (!scheduler.has_trace_of(params) || scheduler.is_filling_in(params)); ++frame)
    scheduler.work(params, std::chrono::hours(1), false);
  REQUIRE(scheduler.has_trace_of(params));
  return *scheduler.trace();
}

}  // namespace

TEST_CASE("a weight matrix is fetched only once a cell that it made is explained, and then stays through an edit") {
  SlowHost host;
  ModelLibrary library(&host);
  Scheduler scheduler(&library);
  Params params = params_of("gpt", R"({"model": "m", "prompt": "bba"})");
  const Trace& trace = settled_trace(scheduler, params);
  const Cell cell{"key_picture", {0, 1, 2}};
  const int revision = scheduler.trace_revision();
  CHECK_FALSE(trace.explain(cell));
  CHECK_FALSE(trace.has("k_w"));
  CHECK(host.times_fetched("decoder.1.k_w") == 0);

  CHECK(&settled_trace(scheduler, params) == &trace);
  CHECK(scheduler.trace_revision() > revision);
  for (const char* name : {"key_picture", "k"}) {
    CHECK(evaluate(trace.explain({name, cell.at}).value(), trace) == doctest::Approx(trace[name].at(cell.at)));
    CHECK(trace[name].why_no_rule.empty());
  }

  params.set("prompt", std::string("ba"));
  CHECK(settled_trace(scheduler, params).has("k_w"));
  CHECK(host.times_fetched("decoder.1.k_w") == 1);
  CHECK(host.times_fetched("decoder.1.q_w") == 0);
}

TEST_CASE("the inspector turns only the part of a head that GPT-NeoX turns") {
  SlowHost host(kNeoxConfig);
  ModelLibrary library(&host);
  Scheduler scheduler(&library);
  const Trace& trace = settled_trace(scheduler, params_of("gpt", R"({"model": "m", "prompt": "bba"})"));
  // Each of the two heads has four numbers, of which the first two are turned.
  for (int column = 0; column < 8; ++column) {
    const Index at{0, 2, column};
    CHECK((trace["q_turned"].at(at) != trace["q"].at(at)) == (column % 4 < 2));
    CHECK(evaluate(trace.explain({"q_turned", at}).value(), trace) == doctest::Approx(trace["q_turned"].at(at)));
  }
}

TEST_CASE("another target fetches only what depends on it") {
  SlowHost host;
  ModelLibrary library(&host);
  Scheduler scheduler(&library);
  for (const double target : {1, 2}) {
    Params params = params_of("gpt", R"({"model": "m", "prompt": "bba"})");
    params.set("target", target);
    host.fetched.clear();
    CHECK_FALSE(settled_trace(scheduler, params).lacking);
  }
  CHECK(host.fetched == Words{"lens", "head_shares", "vocabulary", "decoder_matters"});
}

TEST_CASE("a lab switches a head off, and names one that the model lacks") {
  SlowHost host;
  ModelLibrary library(&host);
  Scheduler scheduler(&library);
  const Trace& trace =
      settled_trace(scheduler, params_of("gpt", R"({"model": "m", "prompt": "bba", "ablate": ["1.2"]})"));
  CHECK(trace["context"].values.slice_columns(2, 2) == Matrix(3, 2));
  CHECK(trace["context"].values(2, 1) != 0);
  CHECK(evaluate(trace.explain({"context", {0, 2, 3}}).value(), trace) == 0);
  CHECK(trace.has("intact_probabilities"));

  const Trace& refused =
      settled_trace(scheduler, params_of("gpt", R"({"model": "m", "prompt": "bba", "ablate": ["1.3"]})"));
  CHECK(
      contains(refusal_of([&] { refused.throw_if_lacking(); }), "“1.3” in ablate names a head that this model lacks"));
}

TEST_CASE("an address on the hub names its model, and a folder's name becomes one that a link can hold") {
  for (const char* text :
       {" a/b ", "https://huggingface.co/a/b", "hf.co/a/b/", "https://huggingface.co/a/b/blob/main/config.json?x#y"})
    CHECK(model_named_by(text) == "a/b");
  CHECK(model_named_by("https://huggingface.co/gpt2/tree/main") == "gpt2");
  CHECK(model_named_by("https://example.org/a/b") == "https://example.org/a/b");
  CHECK(name_for_files("..my model v1.2") == "local/my-model-v1.2");
  CHECK(name_for_files("模型") == "local/files");
}
