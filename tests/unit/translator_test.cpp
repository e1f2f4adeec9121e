#include "labs/translator/trainer.hpp"
#include "labs/translator/transformer.hpp"
#include "math/statistics.hpp"
#include "support.hpp"

using namespace dikkat;

namespace {

Matrix fixture_row(const Model& model, const Json& by_name) {
  std::vector<float> row;
  for (const Model::Slot& slot : model.slots()) {
    for (const Json& value : by_name.at(slot.name)) row.push_back(value.get<float>());
  }
  REQUIRE(by_name.size() == model.slots().size());
  return Matrix::row_vector(row);
}

}  // namespace

TEST_CASE("the loss, the gradients and ten Adam steps are PyTorch's") {
  const Json fixture = Json::parse(read_file("tests/reference/translator.json"));
  const Transformer model(
      {fixture["source_words"], fixture["target_words"], fixture["width"], fixture["heads"], fixture["depth"]});
  std::vector<Pair> pairs;
  for (const Json& pair : fixture["pairs"]) pairs.push_back({pair[0], pair[1]});
  const Batch batch({&pairs[0], &pairs[1], &pairs[2]});

  const Variable weights{fixture_row(model, fixture["weights"]), Matrix(1, model.size())};
  Adam adam(model.size());
  for (int step = 0; step < 10; ++step) {
    weights.gradient.fill(0);
    CHECK(loss_and_gradient(model, weights, batch) ==
          doctest::Approx(fixture["losses"][step].get<double>()).epsilon(1e-5));
    if (step == 0) CHECK(largest_difference(weights.gradient, fixture_row(model, fixture["gradients"])) < 1e-6F);
    adam.step(weights.value, weights.gradient, fixture["learning_rate"]);
  }
  CHECK(largest_difference(weights.value, fixture_row(model, fixture["trained"])) < 2e-5F);
}

TEST_CASE("no held-out source is trained on, and the example is one of them") {
  for (const std::string task : {"turkish", "chinese", "reverse"}) {
    const Dataset data = read_dataset(params_of("translator", R"({"task": ")" + task + "\"}"));
    std::set<Sentence> trained;
    for (const Pair& pair : data.training) trained.insert(pair.source);
    CHECK(data.held_out.size() == 200);
    CHECK(std::ranges::none_of(data.held_out, [&](const Pair& pair) { return trained.contains(pair.source); }));
  }
  const auto trace = trace_of("translator");
  CHECK(*trace->find_words("reference") == Words{"the", "cat", "climbed", "the", "table"});
  CHECK(trace->find_words("source_is")->front() == "held-out");
}

TEST_CASE("decoding with kept keys and values writes what a whole pass over its output predicts") {
  for (int seed = 0; seed < 4; ++seed) {
    const auto trace =
        trace_of("translator", R"({"depth": 2, "width": 8, "steps": 3, "seed": )" + std::to_string(seed) + "}");
    const Tensor& chances = (*trace)["probabilities"];
    for (int row = 0; row < chances.rows(); ++row)
      CHECK(chances.column_axis.label(argmax(chances.values.row(row))) == chances.row_axis.label(row));
  }
}

TEST_CASE("the learner's own pairs are learned, however they are separated") {
  const auto trace = trace_of(
      "translator",
      R"({"pairs": ["Bir elma\tOne apple.\tCC-BY", "", "iki elma = two apples", "iki kedi → two cats"], "steps": 60, "width": 16, "batch": 4})");
  CHECK(*trace->find_words("translation") == Words{"one", "apple"});
  check_explained(*trace, "no-held-out");
  CHECK(contains(refusal_of([] { trace_of("translator", R"({"pairs": ["a\tb", "no separator"]})"); }), "Line 2"));
}

TEST_CASE("an unknown word is pointed out, and Chinese needs no spaces") {
  check_explained(*trace_of("translator", R"({"source": "zürafa masaya çıktı"})"), "unknown-word");
  check_explained(*trace_of("translator", R"({"source": " "})"), "no-sentence");
  const auto chinese = trace_of("translator", R"({"task": "chinese", "source": "小山羊爬上桌子。"})");
  CHECK(*(*chinese)["cross_weights"].column_axis.labels == Words{"小", "山羊", "爬上", "桌子"});
}
