#include "support.hpp"

using namespace dikkat;

namespace {

int times_made = 0;

double kept_sum(Memo& memo, const Params& params, int input = 0) {
  const auto make = [](const Params& read, int more) {
    ++times_made;
    return read.number("seed") + (read.flag("scale") ? read.number("init_std") : 0) + more;
  };
  return memo.keep("sum", params, make, input);
}

}  // namespace

TEST_CASE("a kept result depends on what it read, and on nothing else") {
  Memo memo;
  const auto made_anew = [&](std::string_view json, int input = 0) {
    const int before = times_made;
    kept_sum(memo, params_of("self-attention", json), input);
    return times_made > before;
  };
  CHECK(made_anew(R"({"scale": false})"));
  CHECK(!made_anew(R"({"scale": false, "init_std": 2, "mask": "none"})"));
  CHECK(made_anew(R"({"init_std": 2})"));
  CHECK(made_anew(R"({"init_std": 3})"));
  CHECK(made_anew(R"({"init_std": 3})", 1));
  CHECK(kept_sum(memo, params_of("self-attention", R"({"init_std": 3})"), 1) == 129);
}

TEST_CASE("a default that follows another parameter depends on that one") {
  Memo memo;
  const auto first_word = [&](const Params& params) {
    return memo.keep("word", params, [](const Params& read) { return read.words("one_hot_words").front(); });
  };
  Params stated = params_of("words");
  stated.set("one_hot_words", stated.value("one_hot_words"));
  CHECK(first_word(stated) == "kral");
  CHECK(first_word(params_of("words")) == "kral");
  CHECK(first_word(params_of("words", R"({"language": "en"})")) == "king");
}

TEST_CASE("what later work and nested results read counts too") {
  Memo memo;
  const auto counter = [&](std::string_view json) -> int& {
    return memo.keep("count", params_of("self-attention", json), [](const Params& read) {
      static Memo inner;
      kept_sum(inner, read);
      return 0;
    });
  };
  int& first = counter("{}");
  first = memo.params_for("count").integer("heads");
  CHECK(counter(R"({"mask": "none"})") == 1);
  CHECK(counter(R"({"heads": 2})")++ == 0);
  CHECK(counter(R"({"heads": 2, "seed": 1})") == 0);
}

TEST_CASE("one name for two things is an error") {
  Memo memo;
  const Params params = params_of("self-attention");
  memo.begin_run();
  kept_sum(memo, params);
  CHECK_THROWS_AS(memo.keep("sum", params, [](const Params&) { return std::string(); }), std::logic_error);
  CHECK_THROWS_AS(kept_sum(memo, params, 1), std::logic_error);
  memo.begin_run();
  CHECK(kept_sum(memo, params, 1) == 126.5);
}
