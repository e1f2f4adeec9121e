// PyTorch's answers, from tests/reference/cases.
#include "format/trace_json.hpp"
#include "math/random.hpp"
#include "support.hpp"

using namespace dikkat;

namespace {

void compare(const Json& got, const Json& want, const Json& tolerance) {
  if (want.is_array()) {
    REQUIRE(got.is_array());
    REQUIRE(got.size() == want.size());
    for (std::size_t i = 0; i < want.size(); ++i) compare(got[i], want[i], tolerance);
  } else if (want.is_number() && got.is_number()) {
    const double allowed =
        tolerance["absolute"].get<double>() + tolerance["relative"].get<double>() * std::abs(want.get<double>());
    CHECK(std::abs(got.get<double>() - want.get<double>()) <= allowed);
  } else {
    CHECK(got.dump() == want.dump());
  }
}

void check_case(const Json& reference) {
  const auto compute = [&] { return run(scene_from_json(reference["scene"].dump()).params); };
  if (reference.contains("refuses")) {
    CHECK(contains(refusal_of(compute), reference["refuses"].get<std::string>()));
    return;
  }
  const auto trace = compute();
  for (const Json& code : reference["notices"]) CHECK(has_notice(*trace, code.get<std::string>()));
  Json values = Json::parse(trace_to_json(*trace))["values"];
  for (const auto& value : reference["values"].items()) {
    INFO(value.key());
    compare(values[value.key()], value.value(), reference["tolerance"]);
  }
}

}  // namespace

TEST_CASE("every lab gives PyTorch's answers") {
  for (const char* lab :
       {"words", "embeddings", "attention", "self-attention", "cross-attention", "decoder", "signal", "batchnorm"}) {
    const Words lines = split(trimmed(read_file("tests/reference/cases/" + std::string(lab) + ".jsonl")), '\n');
    for (const std::string& line : lines) {
      const Json reference = Json::parse(line);
      INFO(std::string(lab), ": ", reference["name"].get<std::string>());
      check_case(reference);
    }
  }
}

TEST_CASE("the random stream is PyTorch's on both of its paths") {
  CHECK(Random(0).randn(1, 15)(0, 0) == doctest::Approx(1.5410).epsilon(1e-4));
  CHECK(Random(0).randn(4, 4)(0, 0) == doctest::Approx(-1.1258).epsilon(1e-4));
  CHECK(Random((1ULL << 32U) + 7).randn(5, 5) == Random(7).randn(5, 5));

  Random in_two(3);
  const Matrix at_once = Random(3).randn(1, 6);
  CHECK(in_two.randn(1, 3) == at_once.slice_columns(0, 3));
  CHECK(in_two.randn(1, 3) == at_once.slice_columns(3, 3));
}
