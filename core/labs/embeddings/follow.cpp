#include "labs/embeddings/follow.hpp"

#include <algorithm>

#include "labs/embeddings/analogy.hpp"
#include "labs/embeddings/examples.hpp"
#include "labs/shared/text_language.hpp"
#include "text/corpus.hpp"

namespace dikkat {
namespace {

void follow_corpus_language(Params& next, const Params& before) {
  follow_language(next, "language", next.words("corpus"), before.words("corpus"));
  // Another language has other words to place, which would cost these their edits.
  if (next.given("vectors") && !next.same(before, "tokens")) next.set("tokens", before.words("tokens"));
}

// Keeps the plotted words that the corpus has. If it lacks most, the example's are tried, and then all are plotted.
void follow_plotted(Params& next) {
  const Words& lines = next.words("corpus");
  const Corpus corpus = read_corpus(lines, WordRules(lines, next.text("language")));
  for (int attempt = 0; attempt < 2; ++attempt, next.reset("plotted")) {
    Words kept = next.words("plotted");
    const auto missing =
        std::erase_if(kept, [&](const std::string& word) { return !find_word(corpus.vocabulary.words(), word, next); });
    if (missing == 0) return;
    if (kept.size() > missing) return next.set("plotted", std::move(kept));
  }
  next.set("plotted", Words());
}

// "royal" and "feminine" say nothing about a new set of words. The learner's own names stay.
void follow_axes(Params& next, const Params& before) {
  const auto is_among = [](const Words& list) {
    return [&list](const std::string& word) { return std::ranges::count(list, word) > 0; };
  };
  const Lexicon placed = placed_words();
  const Words& tokens = next.words("tokens");
  if (std::ranges::none_of(tokens, is_among(placed.words)) &&
      std::ranges::none_of(tokens, is_among(before.words("tokens"))) &&
      std::ranges::all_of(next.words("axes"), is_among(std::get<Words>(next.parameter("axes").fallback)))) {
    next.set("axes", Words());
  }
}

// Seed 0 happens to draw English vectors that answer "queen" before any training, which would teach the wrong thing.
void avoid_lucky_seed(Params& next) {
  if (next.text("language") == "en" && next.is_default("corpus") && next.is_default("seed")) next.set("seed", 1.0);
}

}  // namespace

void follow_words(Params& next, const Params& before) {
  const auto changed = [&](const char* name) { return !next.same(before, name); };
  if (next.given("analogy") && changed("analogy")) next.set("analogy", analogy_words(next));
  if (changed("corpus") && !changed("language")) follow_corpus_language(next, before);
  if (changed("tokens") && !next.is_default("axes") && !changed("axes")) follow_axes(next, before);
  // The published models know only English.
  if (changed("source") && next.text("source") == "model" && !changed("language") && !next.given("vectors"))
    next.set("language", std::string("en"));
  if (next.text("source") != "learned") return;
  if (changed("corpus") || changed("language") || changed("source")) follow_plotted(next);
  if (changed("language") || changed("source")) avoid_lucky_seed(next);
}

}  // namespace dikkat
