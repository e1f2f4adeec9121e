// One-hot vectors, a bag of words, TF-IDF and a search: all that counting can do, and what it cannot.
#include <algorithm>
#include <cmath>

#include "labs/registry.hpp"
#include "labs/shared/cosines.hpp"
#include "labs/shared/published.hpp"
#include "labs/shared/text_language.hpp"
#include "labs/words/meaning.hpp"
#include "labs/words/tfidf.hpp"
#include "math/loss.hpp"
#include "math/random.hpp"
#include "math/shapes.hpp"
#include "scene/rules.hpp"

namespace dikkat {
namespace {

// In the order of the `language` parameter.
const std::vector<Words>& example_documents() {
  static const std::vector<Words> documents{
      {"kral ve kraliçe sarayda yaşar", "kral ordu ile savaşa gider", "kraliçe bahçede çiçek toplar"},
      {"The king and the queen live in the palace", "The king goes to war with the army",
       "The queen picks flowers in the garden"},
      {"国王 和 王后 住在 宫殿", "国王 率领 军队 去 打仗", "王后 在 花园 采 花"}};
  return documents;
}

struct Library {
  WordRules rules;
  std::optional<Misreading> misreading;
  Words lines;  // for the exported script
  Corpus corpus;
  Axis documents;
  Axis words;
  TfIdf model;
  Weighted weighted;
  Matrix similarity;
  int rows_weighed = 0;
  int rows_compared = 0;
};

WordRules rules_of_documents(const Params& params) {
  return params.flag("sklearn_words") ? WordRules::of_sklearn()
                                      : WordRules(params.words("documents"), params.text("language"));
}

// The check needs it too, so the latest is kept outside the runner's memo.
const Corpus& corpus_of(const Params& params) {
  static Memo latest;
  return latest.keep("corpus", params,
                     [](const Params& read) { return read_corpus(read.words("documents"), rules_of_documents(read)); });
}

void follow_documents(Params& next, const Params& before) {
  if (!next.same(before, "documents") && next.same(before, "language"))
    follow_language(next, "language", next.words("documents"), before.words("documents"));
}

void check_words(const Params& params) {
  if (searches_by_meaning(params)) check_model_name("model", params.text("model"));
  const Corpus& corpus = corpus_of(params);
  const int words = corpus.vocabulary.size();
  if (words > limit::kVocabulary) {
    throw Refusal("documents", "vocabulary",
                  {{"got", std::to_string(words)}, {"most", std::to_string(limit::kVocabulary)}});
  }
  check_joint_limit("documents", "documents × vocabulary", static_cast<double>(words) * count_of(corpus.documents),
                    16e6);
}

Library make_library(const Params& params) {
  const WordRules rules = rules_of_documents(params);
  Corpus corpus = corpus_of(params);
  std::optional<Misreading> misreading;
  if (!params.flag("sklearn_words")) misreading = find_misreading(params.words("documents"), params.text("language"));
  Random random(0);
  Words labels;
  for (std::vector<int>& document : corpus.documents) {
    // Sattolo's shuffle leaves no word in its place.
    for (int i = count_of(document) - 1; params.flag("shuffled") && i > 0; --i)
      std::swap(document[i], document[random.below(i)]);
    Words start;
    for (int i = 0; i < std::min(count_of(document), 16); ++i) start.push_back(corpus.vocabulary.words()[document[i]]);
    labels.push_back(std::to_string(labels.size() + 1) + ". " + join(start, " ") +
                     (start.size() < document.size() ? "…" : ""));
  }
  TfIdf model(corpus, params.text("formula") == "sklearn");
  Weighted weighted = model.allocate(count_of(labels));
  Axis words = labelled_axis("word", corpus.vocabulary.words());
  const int n = count_of(labels);
  return {rules,
          std::move(misreading),
          corpus.lines(),
          std::move(corpus),
          labelled_axis("document", std::move(labels)),
          std::move(words),
          std::move(model),
          std::move(weighted),
          Matrix::uninitialized(n, n)};
}

void add_one_hot(Trace& trace, Memo& memo) {
  Words distinct;
  std::vector<int> places;
  for (const std::string& word : trace.params().words("one_hot_words")) {
    places.push_back(static_cast<int>(std::ranges::find(distinct, word) - distinct.begin()));
    if (places.back() == count_of(distinct)) distinct.push_back(word);
  }
  const int columns = count_of(distinct);
  trace.add("one_hot", one_hot(places, columns))
      .over(labelled_axis("word", trace.params().words("one_hot_words")), labelled_axis("word", std::move(distinct)))
      .from_zero_to_one()
      .counting();
  add_cosines(trace, memo, "one_hot_cosine", "one_hot", "one_hot").from_zero_to_one();
}

// Adds <prefix>counts, <prefix>tf and <prefix>tfidf.
void add_weighted(Trace& trace, const std::string& prefix, const Weighted& weighted, const Axis& rows,
                  const Axis& words) {
  const bool sklearn = trace.params().text("formula") == "sklearn";
  const std::string counts = prefix + "counts";
  const std::string tf = prefix + "tf";
  trace.add(counts, weighted.counts).over(rows, words).about("counts").counting();
  trace.add(tf, weighted.tf)
      .over(rows, words)
      .about(sklearn ? "sklearn_tf" : "tf")
      .from_zero()
      .made_by([=](const Trace& traced, Index at) {
        if (sklearn) return term(counts, at);
        return term(counts, at) /
               number(std::max(
                   1.0, evaluate(sum_of_nonzero(traced, counts, at.row, [](Expr x, int) { return x; }), traced)));
      });
  trace.add(prefix + "tfidf", weighted.tfidf)
      .over(rows, words)
      .about(sklearn ? "sklearn_tfidf" : "tfidf")
      .from_zero()
      .made_by([=](const Trace& traced, Index at) {
        Expr product = term(tf, at) * term("idf", 0, at.column);
        if (!sklearn || weighted.lengths(0, at.row) == 0) return product;
        const auto squared = [](Expr x, int word) { return square(std::move(x) * term("idf", 0, word)); };
        return std::move(product) / apply(Op::kSqrt, sum_of_nonzero(traced, tf, at.row, squared));
      });
  add_lengths(trace, prefix + "tfidf", weighted.end_lengths);
}

void add_idf(Trace& trace, const Library& library) {
  const bool sklearn = trace.params().text("formula") == "sklearn";
  const int n = count_of(library.corpus.documents);
  trace.add("df", library.model.document_frequencies()).as_list(library.words).counting();
  trace.add("idf", library.model.idf())
      .as_list(library.words)
      .about(sklearn ? "sklearn_idf" : "idf")
      .from_zero()
      .made_by([=](const Trace&, Index at) {
        if (!sklearn) return apply(Op::kLog, number(n) / term("df", at));
        return apply(Op::kLog, (number(1) + number(n)) / (number(1) + term("df", at))) + number(1);
      });
}

void add_search(Trace& trace, const Library& library) {
  const Words typed = library.rules.query_words(trace.params().text("search"), library.corpus.vocabulary);
  if (typed.empty()) return;
  Words unknown;
  Weighted query = library.model.allocate(1);
  library.model.weigh(query, 0, library.corpus.vocabulary.numbers(typed, &unknown));
  if (!unknown.empty()) trace.notice("unknown-word", {{"words", excerpt(join(unknown, ", "), 80)}});
  trace.keep_words("search_words", typed);
  add_weighted(trace, "search_", query, {.name = ""}, library.words);
  Matrix scores(1, library.similarity.rows());
  library.model.cosines(scores, query, 0, library.weighted);
  trace.add("search_scores", scores)
      .as_list(library.documents)
      .from_zero_to_one()
      .made_by(cosine_rule("search_tfidf", "tfidf"));
}

Task<> compute_words(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  add_one_hot(trace, memo);
  co_yield 0;
  Library& library = memo.keep("library", params, [](const Params& read) { return make_library(read); });
  const int n = library.similarity.rows();
  while (library.rows_weighed < n) {
    const int row = library.rows_weighed++;
    library.model.weigh(library.weighted, row, library.corpus.documents[row]);
    co_yield share(row, 2 * n);
  }
  while (library.rows_compared < n) {
    const int row = library.rows_compared++;
    library.model.cosines(library.similarity.slice_rows(row, 1), library.weighted, row, library.weighted);
    co_yield share(n + row, 2 * n);
  }

  trace.add_words("vocabulary", library.corpus.vocabulary.words());
  trace.keep_words("document_words", library.lines);
  // For the guide, whose search must be made among these.
  trace.keep_words("example_documents", example_documents()[params.choice_index("language")]);
  notice_misreading(trace, "language", library.misreading);
  add_idf(trace, library);
  add_weighted(trace, "", library.weighted, library.documents, library.words);
  Axis numbered_documents{.name = "document"};
  trace.add("similarity", library.similarity)
      .over(library.documents, numbered_documents)
      .from_zero_to_one()
      .made_by(cosine_rule("tfidf", "tfidf"));
  if (n == 0) {
    trace.notice("no-documents");
    co_return;
  }
  if (n == 1 && params.text("formula") == "textbook") trace.notice("one-document");
  add_search(trace, library);
  if (!searches_by_meaning(params) || !trace.has("search_scores")) co_return;
  co_await add_meaning_search(trace, memo);
}

}  // namespace

Lab words_lab() noexcept {
  const std::vector<Value> documents(example_documents().begin(), example_documents().end());
  const std::vector<Value> words{Words{"kral", "kraliçe", "masa", "sandalye", "elma"},
                                 Words{"king", "queen", "table", "chair", "apple"},
                                 Words{"国王", "王后", "桌子", "椅子", "苹果"}};
  Parameter sklearn_words = param::flag("sklearn_words", false);
  sklearn_words.applies = [](const Params& params) {
    return params.text("formula") == "sklearn" || params.flag("sklearn_words");
  };
  return {
      .id = "words",
      .parameters =
          {
              param::lines("documents", {}).defaults_by("language", documents),
              param::choice("language", {"tr", "en", "zh"}),
              param::choice("formula", {"textbook", "sklearn"}),
              sklearn_words,
              param::words("one_hot_words", {}).defaults_by("language", words).at(Place::kInFigure),
              param::flag("shuffled", false).at(Place::kInFigure),
              param::text("search", "").at(Place::kInFigure),
              model_parameter({"", "sentence-transformers/all-MiniLM-L6-v2", kMultilingualModel}).at(Place::kInFigure),
          },
      .check = check_words,
      .follow = follow_documents,
      .compute = compute_words,
      .needs_recordings = searches_by_meaning,
      .uses_models = true};
}

}  // namespace dikkat
