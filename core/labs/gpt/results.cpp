#include "labs/gpt/results.hpp"

#include <cmath>

#include "scene/rules.hpp"
#include "text/numbers.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

// The two tensors of lines grow with the square of the text, so a longer one's are left out of the JSON trace.
constexpr int kMostPublishedLanes = 64;
// Past this length the backward pass would keep the engine busy for many seconds after each key.
constexpr int kMostColouredLanes = 128;

Tensor& add_line_tensor(Trace& trace, const std::string& name, const Matrix& values) {
  const Axis tokens = trace["all_ids"].column_axis;
  Tensor& tensor = trace.add(name, values).stacked(count_in(trace, "layers"), {.name = "layer"});
  tensor.over(tokens.as(Role::kQuery), tokens.as(Role::kKey)).published = values.columns() <= kMostPublishedLanes;
  return tensor;
}

Task<> fetch_matters(Trace& trace, Run run, Fetch fetch) {
  const Response response = co_await models_of(trace).fetch(run, {fetch});
  if (response.has(fetch.name))
    add_line_tensor(trace, "matters", response.matrix(fetch.name)).facts = {{"token", word_in(trace, "target_token")}};
}

}  // namespace

std::vector<Fetch> summary_fetches() {
  std::vector<Fetch> fetches;
  for (const char* name :
       {"shape", "lens_ids", "lens_probabilities", "ids", "ended_after", "next_ids", "next_logits",
        "next_probabilities", "previous_token", "induction", "decoder.*.moved", "decoder.*.mlp_share"})
    fetches.push_back({name});
  fetches.push_back({.name = "logits", .optional = true});
  return fetches;
}

std::vector<Fetch> target_fetches(int target) {
  std::vector<Fetch> fetches;
  for (const char* name : {"lens", "head_shares", "vocabulary"}) fetches.push_back({name, {.columns = {target}}});
  return fetches;
}

void add_text(Trace& trace, const Response& response, int written) {
  const std::vector<int> ids = response.integers("ids");
  const Words pieces = response.tokens("ids");
  const Words labels = word_labels(pieces);
  const std::vector<int> ended = response.integers("ended_after");
  const int prompt = count_of(ids) - written;
  if (!ended.empty()) trace.keep_words("ended", {});
  // Every answer in a chat ends so.
  if (!ended.empty() && !is_chat(trace))
    trace.notice("end-token", {{"token", labels.back()}, {"count", std::to_string(ended.front())}});
  add_ids(trace, "ids", {ids.begin(), ids.begin() + prompt}, {labels.begin(), labels.begin() + prompt});
  add_ids(trace, "generated_ids", {ids.begin() + prompt, ids.end()}, {labels.begin() + prompt, labels.end()});
  add_ids(trace, "all_ids", ids, labels).unpublished();
  Words drawn;
  for (const int id : std::span(ids).subspan(prompt)) drawn.push_back(std::to_string(id));
  trace.keep_words("drawn_ids", std::move(drawn));
  trace.add_words("tokens", labels);
  trace.keep_words("pieces", pieces);
  trace.add_word("generated", joined_pieces({pieces.begin() + prompt, pieces.end() - (ended.empty() ? 0 : 1)}));
}

void add_sizes(Trace& trace, const ModelShape& shape) {
  trace.add_word("architecture", shape.architecture);
  for (const auto& [name, count] : {std::pair("layers", shape.decoder_layers),
                                    {"heads", shape.heads},
                                    {"key_heads", shape.key_heads},
                                    {"width", shape.width},
                                    {"head_width", shape.head_width},
                                    {"hidden_width", shape.hidden},
                                    {"vocabulary", shape.vocabulary}})
    add_count(trace, name, count);
  add_count(trace, "million_weights", std::round(shape.parameters / 1e6));
  trace.keep_words("millions", {fixed_text(shape.parameters / 1e6, shape.parameters < 1e6 ? 3 : 0)});

  // Without a cache, each token that is written would send the whole text through again.
  const int prompt = trace["ids"].columns();
  const int length = trace["all_ids"].columns();
  const int passes = length - prompt + 1;
  Axis ways = labelled_axis("way", {"cached", "uncached"});
  ways.translated = true;
  trace.add("work", Matrix{{static_cast<float>(length), static_cast<float>(passes * (prompt + length)) / 2}})
      .as_list(ways)
      .counting()
      .made_by([=](const Trace&, Index at) {
        return sum_over(passes, [&](int pass) { return number(at.column == 0 && pass > 0 ? 1 : prompt + pass); });
      });
  add_count(
      trace, "cache_kilobytes",
      std::round(2.0 * shape.decoder_layers * length * shape.key_heads * shape.head_width * sizeof(float) / 1000));
}

void add_next(Trace& trace, const Response& summary) {
  const Words labels = word_labels(summary.tokens("next_ids"));
  const Axis candidates = add_ids(trace, "next_ids", summary.integers("next_ids"), labels).column_axis;
  trace.add_words("next_tokens", labels);
  trace.add("next_logits", summary.matrix("next_logits")).as_list(candidates);
  Tensor& chances =
      trace.add("next_probabilities", summary.matrix("next_probabilities")).as_list(candidates).from_zero_to_one();
  if (const Matrix logits = summary.matrix("logits"); !logits.empty()) {
    trace.add("logits", logits).as_list({.name = "token", .first = 0}).unpublished();
    chances.made_by([count = logits.columns()](const Trace&, Index at) {
      return apply(Op::kExp, term("next_logits", at)) / series(count, apply(Op::kExp, along_row("logits", {})));
    });
  } else {
    chances.why_no_rule = "inspector.recorded";
  }
  trace.keep_words("next_pieces", summary.tokens("next_ids"));
}

// A recording may have only the ten best logits, which suffice under top-k.
void add_chances(Trace& trace, const SamplingOptions& options) {
  const Tensor& best = trace["next_logits"];
  const bool whole = trace.has("logits");
  if (!whole && options.temperature > 0 && (options.top_k == 0 || options.top_k > best.columns())) return;
  Sampling sampling(whole ? trace["logits"].values : best.values, options);
  sampling.work_out(0);
  Matrix chances(1, best.columns());
  for (int i = 0; i < chances.columns(); ++i)
    chances(0, i) = sampling.chances(0, whole ? static_cast<int>(trace["next_ids"].values(0, i)) : i);
  Tensor& tensor = trace.add("chances", chances).as_list(best.column_axis).from_zero_to_one();
  if (options.temperature < 0.2F) {
    tensor.why_no_rule = "inspector.greedy";
    return;
  }
  trace.add("kept_logits", sampling.after_top_p).as_list({.name = "token", .first = 0}).unpublished();
  tensor.made_by([temperature = options.temperature](const Trace& traced, Index at) {
    if (traced["chances"].at(at) == 0) return number(0);
    return apply(Op::kExp, term("next_logits", at) / number(temperature)) /
           series(traced["kept_logits"].columns(), apply(Op::kExp, along_row("kept_logits", {})));
  });
}

void add_lens(Trace& trace, const Response& summary) {
  const Words guesses = word_labels(summary.tokens("lens_ids"));
  add_ids(trace, "lens_ids", summary.integers("lens_ids"), guesses);
  trace.add_words("lens_tokens", guesses);
  trace.add("lens_probabilities", summary.matrix("lens_probabilities")).as_list({.name = "layer"}).from_zero_to_one();
}

void add_target(Trace& trace, const Response& detail, int layer) {
  const int layers = count_in(trace, "layers");
  const std::string target = word_labels(detail.tokens("vocabulary")).front();
  trace.add_word("target_token", target);
  const Facts facts{{"token", target}};
  trace.add("target_by_layer", detail.matrix("lens").reshaped(1, layers))
      .as_list({.name = "layer"})
      .from_zero_to_one()
      .facts = facts;
  const Matrix shares = detail.matrix("head_shares").reshaped(layers, count_in(trace, "heads"));
  trace.add("head_shares", shares).over({.name = "layer"}, {.name = "head"}).facts = facts;
  trace.add("layer_shares", shares.slice_rows(layer - 1, 1).reshaped(shares.columns(), 1))
      .over({.name = "head"}, {.name = ""})
      .about("head_shares", facts)
      .unpublished();
}

void add_head_patterns(Trace& trace, const Response& summary, int layer) {
  for (const std::string name : {"previous_token", "induction"}) {
    if (!summary.has(name)) continue;
    Tensor& pattern =
        trace.add(name, summary.matrix(name).clone()).over({.name = "layer"}, {.name = "head"}).from_zero_to_one();
    // Only the opened layer's weights are in the trace.
    pattern.made_by(
        [name, layer, places = pattern_cells(name, summary.integers("ids"))](const Trace& traced, Index at) {
          if (at.row != layer - 1 || !traced.has("weights")) return number(traced[name].at(at));
          return sum_over(count_of(places),
                          [&](int i) { return term("weights", {at.column, places[i].first, places[i].second}); }) /
                 number(count_of(places));
        });
    // Recorded weights are rounded, and the mean that is shown with its terms must be their mean.
    for (int head = 0; summary.recorded && trace.has("weights") && head < pattern.columns(); ++head)
      pattern.values(layer - 1, head) = static_cast<float>(evaluate(pattern.rule(trace, {0, layer - 1, head}), trace));
  }
}

void add_lines(Trace& trace, const Response& summary) {
  add_line_tensor(trace, "moved", summary.matrix("decoder.*.moved")).from_zero();
  trace.add("mlp_share", summary.matrix("decoder.*.mlp_share"))
      .over({.name = "layer"}, trace["all_ids"].column_axis)
      .from_zero()
      .unpublished();
}

Task<> add_matters(Trace& trace, Run run, int target, bool recorded) {
  const Fetch fetch{"decoder_matters", {.columns = {target}}, true};
  if (trace["all_ids"].columns() > kMostColouredLanes) co_return;
  if (recorded || models_of(trace).cached(run, fetch)) co_return co_await fetch_matters(trace, run, fetch);
  trace.fill_in_later(fetch_matters(trace, std::move(run), fetch));
}

}  // namespace dikkat
