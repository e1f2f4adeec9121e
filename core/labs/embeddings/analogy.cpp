#include "labs/embeddings/analogy.hpp"

#include <algorithm>

#include "labs/shared/cosines.hpp"
#include "math/elementwise.hpp"
#include "math/similarity.hpp"
#include "math/statistics.hpp"
#include "text/language.hpp"

namespace dikkat {
namespace {

// The text on either side of the first of `signs` that it has.
std::optional<std::pair<std::string, std::string>> around_sign(const std::string& text, const Words& signs) {
  for (const std::string& sign : signs) {
    if (const std::size_t at = text.find(sign); at != std::string::npos)
      return std::pair(text.substr(0, at), text.substr(at + sign.size()));
  }
  return std::nullopt;
}

std::optional<Words> terms_of_formula(const std::string& formula) {
  const auto added = around_sign(formula, {" + ", "+", "＋"});
  // A bare hyphen comes last, since a word may have one.
  const auto taken = added ? around_sign(added->first, {"−", "–", "—", "－", " -", "-"}) : std::nullopt;
  if (!taken) return std::nullopt;
  Words terms;
  for (const std::string& term : {taken->first, taken->second, added->second}) {
    // Chinese that was typed without spaces arrives as single characters.
    const Words pieces = split_at_spaces(term);
    if (pieces.size() != 1 && HanRuns(term).count == 0) return std::nullopt;
    terms.push_back(join(pieces, ""));
  }
  return terms;
}

}  // namespace

Words analogy_words(const Params& params) {
  const Words& typed = params.words("analogy");
  Words words = terms_of_formula(join(typed, " ")).value_or(typed);
  check_value(param::words("analogy", {}, 3, 3), words);
  return words;
}

std::optional<int> find_word(const Words& vocabulary, const std::string& word, const Params& params) {
  const bool turkish = params.text("language") == "tr";
  const std::string lowered = lower_case(word, turkish);
  auto found = vocabulary.end();
  for (const std::string& form : {word, lowered, lower_case(word, !turkish)}) {
    if (found == vocabulary.end()) found = std::ranges::find(vocabulary, form);
  }
  if (found == vocabulary.end()) {
    found = std::ranges::find_if(vocabulary,
                                 [&](const std::string& known) { return lower_case(known, turkish) == lowered; });
  }
  return found == vocabulary.end() ? std::nullopt : std::optional(static_cast<int>(found - vocabulary.begin()));
}

Matrix analogy_result(const Params& params, const Matrix& a, const Matrix& b, const Matrix& c) {
  if (params.flag("unit_analogy")) return sum(difference(unit_rows(a), unit_rows(b)), unit_rows(c));
  return sum(difference(a, b), c);
}

void add_analogy(Trace& trace, Memo& memo, const std::vector<int>& abc) {
  const Tensor& vectors = trace["vectors"];
  const auto row = [&](int i) { return vectors.values.slice_rows(abc[i], 1); };
  const auto word = [&](int i) { return excerpt(vectors.row_axis.label(abc[i]), 20); };
  const Facts facts{{"a", word(0)}, {"b", word(1)}, {"c", word(2)}};
  const bool unit = trace.params().flag("unit_analogy");
  trace.add("analogy_vector", analogy_result(trace.params(), row(0), row(1), row(2)))
      .as_list(vectors.column_axis)
      .about(unit ? "unit_analogy_vector" : "analogy_vector", facts)
      .in_role(Role::kWeight)
      .made_by([abc, unit](const Trace& traced, Index at) {
        const auto part = [&](int i) {
          Expr entry = term("vectors", abc[i], at.column);
          if (!unit || traced["vectors_lengths"].at({0, 0, abc[i]}) == 0) return entry;
          return std::move(entry) / term("vectors_lengths", 0, abc[i]);
        };
        return part(0) - part(1) + part(2);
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

}  // namespace dikkat
