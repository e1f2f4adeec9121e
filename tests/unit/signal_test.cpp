#include "support.hpp"

using namespace dikkat;

TEST_CASE("overflow is a notice that names the first bad layer") {
  const auto trace = trace_of("signal", R"({"init_std": 1000, "activation": "relu", "layers": 20, "width": 16})");
  REQUIRE(has_notice(*trace, "overflow"));
  const int layer = std::stoi(trace->notices().front().facts.back().second);
  const Matrix& spread = (*trace)["std_plain"].values;
  CHECK(std::isfinite(spread(0, layer - 1)));
  CHECK(!std::isfinite(spread(0, layer)));
  CHECK(std::isfinite((*trace)["std_batchnorm"].values(0, 20)));
}

TEST_CASE("weights of zero give a signal of zero, and no NaN") {
  const auto trace = trace_of("signal", R"({"init_std": 0, "width": 8, "layers": 3})");
  CHECK(trace->notices().empty());
  for (const char* name : {"std_plain", "std_batchnorm", "std_layernorm"}) CHECK((*trace)[name].values(0, 3) == 0);
}

TEST_CASE("large weights saturate tanh, and small ones do not") {
  CHECK((*trace_of("signal", R"({"init_std": 1, "layers": 2})"))["stuck_plain"].values(0, 1) > 0.7F);
  CHECK((*trace_of("signal", R"({"init_std": 0.01, "layers": 2})"))["stuck_plain"].values(0, 1) == 0);
}

TEST_CASE("a network too large for memory is refused by its joint limit") {
  CHECK(contains(refusal_of([] { trace_of("signal", R"({"layers": 100, "width": 512})"); }), "layers × width"));
}
