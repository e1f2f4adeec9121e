// Meaning as direction: word vectors placed by hand or learned by skip-gram, their cosines, and an analogy.
#include <algorithm>

#include "labs/embeddings/examples.hpp"
#include "labs/embeddings/skipgram.hpp"
#include "labs/embeddings/vector_file.hpp"
#include "labs/registry.hpp"
#include "labs/shared/cosines.hpp"
#include "math/elementwise.hpp"
#include "math/similarity.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

// Every pair of words gets a cosine, so a corpus keeps only this many of its most frequent.
constexpr int kMostLearnedWords = limit::kTokens;

bool is_learned(const Params& params) { return params.text("source") == "learned"; }

bool is_placed(const Params& params) { return params.text("source") == "placed"; }

struct Lesson {
  Corpus corpus;
  int words_in_all = 0;
};

Lesson read_lesson(const Params& params) {
  const Corpus whole = read_corpus(params.words("corpus"), params.text("language"));
  std::vector<float> counts(whole.vocabulary.size());
  for (const std::vector<int>& document : whole.documents) {
    for (const int word : document) ++counts[word];
  }
  Words frequent;
  for (const int word : largest(counts, kMostLearnedWords)) frequent.push_back(whole.vocabulary.words()[word]);
  Lesson lesson{{Vocabulary(frequent)}, whole.vocabulary.size()};
  for (const std::vector<int>& document : whole.documents) {
    Words words;
    for (const int word : document) words.push_back(whole.vocabulary.words()[word]);
    lesson.corpus.documents.push_back(lesson.corpus.vocabulary.numbers(words));
  }
  return lesson;
}

Task add_learned_vectors(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  const Lesson& lesson = memo.keep("lesson", params, {"corpus", "language"}, [&] { return read_lesson(params); });
  const Words& words = lesson.corpus.vocabulary.words();
  SkipGram& model = resume_training(
      memo, "model", params, {"corpus", "language", "seed", "dimensions", "window", "negatives", "learning_rate"}, [&] {
        return SkipGram(lesson.corpus, {params.seed("seed"), params.integer("dimensions"), params.integer("window"),
                                        params.integer("negatives"), params.real("learning_rate")});
      });
  if (!model.can_train()) {
    trace.notice("no-corpus");
    co_return;
  }
  while (model.step < params.integer("steps")) {
    model.train();
    co_yield share(model.step, params.integer("steps"));
  }
  notice_divergence(trace, model.divergence);
  if (lesson.words_in_all > count_of(words)) {
    trace.notice("vocabulary-cut",
                 {{"kept", std::to_string(words.size())}, {"count", std::to_string(lesson.words_in_all)}});
  }
  trace.add("vectors", model.vectors.clone()).over(labelled_axis("word", words)).about("learned_vectors");
  model.losses.add_to(trace, "loss_curve");
}

void add_placed_vectors(Trace& trace, Memo& memo) {
  Tensor& vectors = add_word_vectors(trace, memo, "vectors");
  const Words& axes = trace.params().words("axes");
  if (count_of(axes) == vectors.columns()) vectors.column_axis = labelled_axis("meaning", axes);
  vectors.column_axis.translated = true;

  const Words& tokens = trace.params().words("tokens");
  const std::vector<int> numbers = Vocabulary(tokens).numbers(tokens);
  const Matrix same(count_of(tokens), count_of(tokens));
  for (int row = 0; row < same.rows(); ++row) {
    std::ranges::transform(numbers, same.row(row).begin(), [&](int other) { return other == numbers[row] ? 1.0F : 0; });
  }
  trace.add("one_hot_cosine", same).over(vectors.row_axis, vectors.row_axis).counting();
}

// The rows of the words that a parameter lists. A corpus is lower-cased, so the words are too.
std::vector<int> rows_named(const Trace& trace, const std::string& parameter, Words& unknown) {
  const Params& params = trace.params();
  const Words& known = *trace["vectors"].row_axis.labels;
  std::vector<int> rows;
  for (const std::string& word : params.words(parameter)) {
    auto found = std::ranges::find(known, word);
    if (found == known.end()) found = std::ranges::find(known, lower_case(word, params.text("language") == "tr"));
    if (found == known.end()) {
      unknown.push_back(word);
    } else {
      rows.push_back(static_cast<int>(found - known.begin()));
    }
  }
  return rows;
}

void add_analogy(Trace& trace, Memo& memo, const std::vector<int>& abc) {
  const Tensor& vectors = trace["vectors"];
  const auto row = [&](int i) { return vectors.values.slice_rows(abc[i], 1); };
  const auto word = [&](int i) { return excerpt(vectors.row_axis.label(abc[i]), 20); };
  const Facts facts{{"a", word(0)}, {"b", word(1)}, {"c", word(2)}};
  trace.add("analogy_vector", sum(difference(row(0), row(1)), row(2)))
      .as_list(vectors.column_axis)
      .about("analogy_vector", facts)
      .in_role(Role::kWeight)
      .made_by([abc](const Trace&, Index at) {
        return term("vectors", abc[0], at.column) - term("vectors", abc[1], at.column) +
               term("vectors", abc[2], at.column);
      });
  Tensor& scores = add_cosines(trace, memo, "analogy_scores", "analogy_vector", "vectors");
  scores.rank = 1;
  if (trace["analogy_vector_lengths"].at({}) == 0) trace.notice("zero-analogy", facts);

  const auto is_input = [&](int candidate) {
    return std::ranges::any_of(
        abc, [&](int input) { return vectors.row_axis.label(input) == vectors.row_axis.label(candidate); });
  };
  for (const int candidate : largest(scores.values.flat(), scores.columns())) {
    if (trace.params().flag("exclude_inputs") && is_input(candidate)) continue;
    trace.add_word("answer", vectors.row_axis.label(candidate));
    return;
  }
  trace.notice("no-candidates");
}

// Adds `<name>_pca`.
void add_projected(Trace& trace, const std::string& name, const Projection& projection) {
  const Tensor& source = trace[name];
  trace.add(name + "_pca", project(source.values, projection))
      .over(source.row_axis, {.name = "component"})
      .about("pca")
      .in_role(source.role)
      .made_by([name](const Trace& traced, Index at) {
        return sum_over(traced[name].columns(), [&](int i) {
          return (term(name, at.row, i) - term("pca_mean", 0, i)) * term("pca_axes", at.column, i);
        });
      });
}

// The view is fitted to the words on show, so that it spreads those out.
void add_pca(Trace& trace, Memo& memo, const std::vector<int>& rows) {
  const Tensor& vectors = trace["vectors"];
  const Matrix shown = gather_rows(vectors.values, rows);
  const Projection& projection = memo.derive("pca", {shown}, [&] { return principal_axes(shown); });
  trace.add("pca_axes", projection.axes).over({.name = "component"}, vectors.column_axis);
  trace.add("pca_mean", projection.mean).as_list(vectors.column_axis).made_by([rows](const Trace&, Index at) {
    return sum_over(count_of(rows), [&](int i) { return term("vectors", rows[i], at.column); }) /
           number(count_of(rows));
  });
  add_projected(trace, "vectors", projection);
  if (trace.find("analogy_vector") != nullptr) add_projected(trace, "analogy_vector", projection);
}

Task compute_embeddings(Trace& trace, Memo& memo) {
  if (is_learned(trace.params())) {
    for (Task training = add_learned_vectors(trace, memo); training.resume();) co_yield training.progress();
  } else if (is_placed(trace.params())) {
    add_placed_vectors(trace, memo);
  } else {
    add_file_vectors(trace, memo);
  }
  if (trace.find("vectors") == nullptr) co_return;
  co_yield 1;
  const Words& words = *trace["vectors"].row_axis.labels;
  trace.add_words("vocabulary", words);
  add_cosines(trace, memo, "cosine", "vectors", "vectors");
  const std::span<const float> lengths = trace["vectors_lengths"].values.flat();
  if (const auto zero = std::ranges::find(lengths, 0.0F); zero != lengths.end()) {
    trace.notice("zero-vector", {{"word", excerpt(words[zero - lengths.begin()])}});
  }
  co_yield 1;

  Words unknown;
  const std::vector<int> abc = rows_named(trace, "analogy", unknown);
  if (unknown.empty()) {
    add_analogy(trace, memo, abc);
  } else {
    trace.notice("unknown-word", {{"words", excerpt(join(unknown, ", "), 80)}});
  }

  std::vector<int> shown = is_placed(trace.params()) ? std::vector<int>() : rows_named(trace, "plotted", unknown);
  const bool all = shown.empty();
  for (int row = 0; row < count_of(words); ++row) {
    if (std::ranges::count(shown, row) == 0 && (all || std::ranges::count(abc, row) > 0)) shown.push_back(row);
  }
  co_yield 1;
  add_pca(trace, memo, shown);
  const auto add_names = [&](const char* name, const std::vector<int>& rows) {
    Words names;
    for (const int row : rows) names.push_back(words[row]);
    trace.keep_words(name, std::move(names));
  };
  add_names("plotted_words", shown);
  add_names("analogy_words", abc);
}

Parameter by_language(Parameter parameter, Words EmbeddingExample::* member) {
  std::vector<Value> defaults;
  for (const EmbeddingExample& example : embedding_examples()) defaults.emplace_back(example.*member);
  return std::move(parameter).defaults_by("language", std::move(defaults));
}

}  // namespace

Lab embeddings_lab() noexcept {
  const auto placed = [](Parameter parameter) { return std::move(parameter).when("source", "placed"); };
  const auto learned = [](Parameter parameter) { return std::move(parameter).when("source", "learned"); };
  const auto on_axes = [](Parameter parameter) {
    parameter.applies = [](const Params& params) { return is_placed(params) && params.text("projection") == "axes"; };
    return parameter;
  };
  Parameter source = param::choice("source", {"placed", "learned", "file"});
  source.implied = source_for_file;
  Parameter language = param::choice("language", {"tr", "en", "zh"});
  language.implied = language_of_file;
  Parameter plotted = by_language(param::words("plotted", {}, 0), &EmbeddingExample::people).at(Place::kMore);
  plotted.applies = [](const Params& params) { return !is_placed(params); };
  return {
      .id = "embeddings",
      .parameters =
          {
              source,
              param::file("word_vectors", FileFormat::kWordVectors).when("source", "file"),
              param::file("word_labels", FileFormat::kWordLabels).when("source", "file").at(Place::kMore),
              learned(training_steps(0, 1000, 500)),
              by_language(param::words("analogy", {}, 3, 3), &EmbeddingExample::analogy),
              param::flag("exclude_inputs", true),
              language,
              placed(by_language(param::words("tokens", {}), &EmbeddingExample::tokens)),
              word_vectors("vectors", "tokens", placed_words()),
              placed(param::choice("projection", {"axes", "pca"}).for_display(Place::kMain)),
              on_axes(param::integer("plane_x", 1, 1, limit::kWidth).up_to("width").for_display(Place::kMain)),
              on_axes(param::integer("plane_y", 2, 1, limit::kWidth).up_to("width").for_display(Place::kMain)),
              placed(param::integer("width", 4, 1, limit::kWidth).at(Place::kMore)),
              placed(
                  param::words("axes", {"royal", "feminine", "furniture", "food"}, 0, limit::kWidth).at(Place::kMore)),
              learned(by_language(param::lines("corpus", {}), &EmbeddingExample::corpus)),
              learned(learning_rate(1.2, 0.05, 100).at(Place::kMore)),
              learned(param::seed("seed", 0).at(Place::kMore)),
              learned(param::integer("dimensions", 24, 1, limit::kWidth).sliding(2, 64).at(Place::kMore)),
              learned(param::integer("window", 3, 1, 20).at(Place::kMore)),
              learned(param::integer("negatives", 5, 1, 20).at(Place::kMore)),
              plotted,
              param::text("word", "").at(Place::kInFigure),
          },
      .check = check_vector_file,
      .compute = compute_embeddings};
}

}  // namespace dikkat
