#include "math/elementwise.hpp"
#include "math/similarity.hpp"
#include "support.hpp"

using namespace dikkat;

namespace {

std::string answer_of(const Params& params) { return run(params)->find_words("answer")->front(); }

}  // namespace

TEST_CASE("skip-gram finds the queen for at least 9 of 10 seeds, in each language, and not before training") {
  for (const auto& language : {Words{"tr", "kraliçe"}, Words{"en", "queen"}, Words{"zh", "王后"}}) {
    Params params = params_of("embeddings", R"({"source": "learned"})");
    params.set("language", language[0]);
    const auto successes = [&](double steps) {
      params.set("steps", steps);
      int found = 0;
      for (int seed = 0; seed < 10; ++seed) {
        params.set("seed", static_cast<double>(seed));
        found += answer_of(params) == language[1] ? 1 : 0;
      }
      return found;
    };
    INFO(language[0]);
    CHECK(successes(1000) >= 9);
    CHECK(successes(0) <= 3);
  }
}

TEST_CASE("the learned analogy lands nearer to the queen than the king or the woman is") {
  const auto trace = trace_of("embeddings", R"({"source": "learned", "language": "en", "steps": 1000})");
  const Words& words = *trace->find_words("vocabulary");
  const auto vector = [&](const char* word) {
    return (*trace)["vectors"].values.slice_rows(static_cast<int>(std::ranges::find(words, word) - words.begin()), 1);
  };
  const auto from_queen = [&](const Matrix& point) { return row_lengths(difference(point, vector("queen")))(0, 0); };
  CHECK(from_queen((*trace)["analogy_vector"].values) <
        0.8F * std::min(from_queen(vector("king")), from_queen(vector("woman"))));
}

TEST_CASE("the answer comes from the corpus: with two words swapped in it, the answer swaps too") {
  Params params = params_of("embeddings", R"({"source": "learned", "language": "en", "steps": 1000})");
  Words swapped;
  for (const std::string& line : params.words("corpus")) {
    Words words = split_at_spaces(line);
    for (std::string& word : words) {
      if (word == "queen" || word == "boy") word = word == "boy" ? "queen" : "boy";
    }
    swapped.push_back(join(words, " "));
  }
  params.set("corpus", swapped);
  CHECK(answer_of(params) == "boy");
}

TEST_CASE("a zero vector, an unknown word and an empty corpus each say so, without NaN") {
  const std::string words = R"("tokens": ["a", "b", "c", "d"], "analogy": ["a", "b", "c"], )";
  check_explained(*trace_of("embeddings", "{" + words + R"("vectors": [[1, 0], [0, 1], [1, 1], [0, 0]]})"),
                  "zero-vector");
  check_explained(*trace_of("embeddings", "{" + words + R"("vectors": [[1], [2], [1], [5]]})"), "zero-analogy");
  check_explained(*trace_of("embeddings", R"({"analogy": ["kral", "erkek", "zürafa"]})"), "unknown-word");
  check_explained(*trace_of("embeddings", R"({"tokens": ["kral", "erkek", "kadın"]})"), "no-candidates");
  check_explained(*trace_of("embeddings", R"({"source": "learned", "corpus": ["tek"], "steps": 5})"), "no-corpus");
}

TEST_CASE("PCA finds the plane that the points lie in") {
  const Matrix points{{3, 3, 7}, {-3, -3, 7}, {1, -1, 7}, {-1, 1, 7}};
  const Matrix flat = project(points, principal_axes(points));
  CHECK(flat(0, 0) == doctest::Approx(std::sqrt(18)));
  CHECK(std::abs(flat(2, 1)) == doctest::Approx(std::sqrt(2)));
  CHECK(std::abs(flat(2, 0)) < 1e-3F);
}
