// What T5 or BERT makes of the text, beside its attention.
#include <algorithm>
#include <cmath>

#include "labs/model/model.hpp"
#include "labs/shared/opened_layer.hpp"
#include "labs/shared/published.hpp"
#include "math/attention.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

int layer_of(const Params& params, const DataFile::Array& attention) {
  return std::min(params.integer("layer"), attention.shape[0]) - 1;
}

void add_tokens(Trace& trace, const Response& response, const DataFile& file) {
  const std::vector<int> ids = response.integers("ids");
  const Axis source = add_ids(trace, "ids", ids, file.words.at("source_tokens")).column_axis;
  trace.add_words("tokens", *source.labels);
  trace.keep_words("source_pieces", response.tokens("ids"));
  if (std::ranges::count(ids, response.integers("unknown_id").front()) > 0)
    trace.notice("unknown-token", source_facts(trace));

  const std::string& text = trace.params().text("text");
  if (word_in(trace, "architecture").ends_with("roberta") && !response.has("mask_places") &&
      text.find("[MASK]") != std::string::npos)
    trace.add_notice({.code = "other-mask", .remedy = {{"text", replaced(text, "[MASK]", "<mask>")}}});

  const std::vector<int> written = response.integers("written_ids");
  if (written.empty()) return;
  const Words pieces = response.tokens("written_ids");
  trace.keep_words("written_pieces", pieces);
  const bool ended = response.integers("ended").front() == 1;
  const Words labels = word_labels({pieces.begin() + 1, pieces.end()});
  add_ids(trace, "generated_ids", {written.begin() + 1, written.end()}, labels);
  trace.add_words("generated_tokens", labels);
  trace.add_word("generated", written_text(response));
  if (!ended) trace.notice("unfinished", {{"most", std::to_string(kMostGeneratedTokens)}});
  if (trace.params().text("model").starts_with("google-t5/") && text.find(':') == std::string::npos)
    trace.notice("no-task");
}

// The chosen layer's heads and neurons, of each kind.
void add_layer(Trace& trace, const Response& response, const DataFile& file) {
  for (const std::string& kind : kinds_in(file)) {
    const DataFile::Array& all = file.arrays.at(kind);
    const int layer = layer_of(trace.params(), all);
    const auto [queries, keys] = token_lists(kind);
    const Axis rows = labelled_axis("token", file.words.at(queries));
    Tensor& weights =
        trace.add(kind + "_weights", plane_of(all.values, layer, all.shape[1] * all.shape[2])).stacked(all.shape[1]);
    weights.over(rows.as(Role::kQuery), labelled_axis("token", file.words.at(keys)).as(Role::kKey));
    weights.about("weights").in_role(Role::kWeight).from_zero_to_one().unpublished().why_no_rule =
        "inspector.other-kind";
    if (kind == "decoder") {
      weights.allowed = causal_mask(weights.rows());
    } else {
      trace.add(kind + "_neurons", plane_of(response.matrix(kind + ".*.busiest_neurons"), layer, all.shape[2]))
          .over(rows)
          .about("neuron_picture")
          .unpublished();
    }
  }
}

// Returns the row of the guesses that is shown: T5's step, or the [MASK] that `query` names, or else the first.
int add_guesses(Trace& trace, const Response& response) {
  const Matrix chances = response.matrix("guess_chances");
  const std::vector<int> masks = response.integers("mask_places");
  if (chances.empty()) {
    if (!masks.empty()) trace.notice("no-guesser", source_facts(trace));
    return 0;
  }
  const int decoded = trace.params().integer("decoded");
  int row = decoded == 0 ? chances.rows() - 1 : std::min(decoded, chances.rows()) - 1;
  if (!masks.empty())
    row = static_cast<int>(std::ranges::find(masks, trace.params().integer("query") - 1) - masks.begin()) %
          count_of(masks);
  trace.add("guess_chances", chances).over({.name = "step"}, {.name = "rank"}).from_zero_to_one();
  const auto its = [&](const auto& all) {
    return std::vector(all.begin() + row * chances.columns(), all.begin() + (row + 1) * chances.columns());
  };
  const Words labels = word_labels(its(response.tokens("guess_ids")));
  const Axis candidates = add_ids(trace, "next_ids", its(response.integers("guess_ids")), labels).column_axis;
  trace.add_words("next_tokens", labels);
  trace.add("next_probabilities", chances.slice_rows(row, 1))
      .as_list(candidates)
      .about("guess_chances")
      .from_zero_to_one();
  return row;
}

// One token's row in each head of the layer.
void add_query_rows(Trace& trace, const std::string& kind, int query) {
  const Tensor& layer = trace[kind + "_weights"];
  Matrix rows(layer.planes, layer.columns());
  for (int head = 0; head < layer.planes; ++head)
    rows.slice_rows(head, 1).copy_from(layer.plane(head).slice_rows(query, 1));
  Tensor& by_head =
      trace.add("by_head", rows).over({.name = "head"}, layer.column_axis).in_role(Role::kWeight).from_zero_to_one();
  by_head.facts = {{"token", layer.row_axis.label(query)}};
  by_head.made_by(
      [name = layer.name, query](const Trace&, Index at) { return term(name, {at.row, query, at.column}); });
  trace.add_word("query_token", layer.row_axis.label(query));
  add_count(trace, "query_place", query + 1);
}

void add_distance_bias(Trace& trace, const Response& response, const std::string& kind) {
  const Matrix bias = response.matrix(kind + "_bias");
  if (bias.empty()) return;
  const int reach = bias.columns() / 2;
  const Matrix seen = kind == "decoder" ? bias.slice_columns(0, reach + 1).clone() : bias;
  trace.add("distance_bias", seen).over({.name = "head"}, {.name = "distance", .first = -reach});
  if (!trace.has("position_bias")) return;
  // The decoder gives what lies ahead the number of distance 0, and then masks it.
  trace["position_bias"].made_by([=](const Trace&, Index at) {
    return term("distance_bias", at.plane, std::min(reach + at.column - at.row, seen.columns() - 1));
  });
}

}  // namespace

std::vector<Fetch> text_run_fetches() {
  std::vector<Fetch> fetches;
  for (const char* name : {"shape",
                           "ids",
                           "unknown_id",
                           "written_ids",
                           "ended",
                           "mask_places",
                           "guess_ids",
                           "guess_chances",
                           "encoder_bias",
                           "decoder_bias",
                           "encoder.*.weights",
                           "decoder.*.weights",
                           "cross.*.weights",
                           "encoder.*.busiest_neurons",
                           "cross.*.busiest_neurons",
                           "encoder.*.moved",
                           "decoder.*.moved",
                           "cross.*.moved",
                           "encoder.*.mlp_share",
                           "cross.*.mlp_share"})
    fetches.push_back({name});
  return fetches;
}

std::string written_text(const Response& response) {
  const Words pieces = response.tokens("written_ids");
  return std::string(trimmed(joined_pieces({pieces.begin() + 1, pieces.end() - response.integers("ended").front()})));
}

DataFile attention_in(const Response& response, const std::string& model) {
  DataFile file;
  file.words = {{"model", {model}}, {"source_tokens", word_labels(response.tokens("ids"))}};
  if (const ListedModel* listed = listed_model(model)) file.words["licence"] = {listed->licence};
  const Words written = word_labels(response.tokens("written_ids"));
  if (!written.empty()) file.words["target_tokens"] = {written.begin(), written.end() - 1};
  const int heads = shape_in(response).heads;
  for (const std::string kind : {"encoder", "decoder", "cross"}) {
    const Matrix weights = response.matrix(kind + ".*.weights");
    if (weights.empty()) continue;
    const int queries = count_of(file.words.at(token_lists(kind).first));
    file.arrays[kind] = {{weights.rows() / heads / queries, heads, queries, weights.columns()}, weights};
  }
  return file;
}

Task<int> add_model_results(Trace& trace, const FetchedRun& shown, const DataFile& file) {
  const Response& response = shown.response;
  const Params& params = trace.params();
  const ModelShape shape = shape_in(response);
  add_source(trace, params.text("model"), response.recorded);
  trace.add_word("architecture", shape.architecture);
  add_count(trace, "vocabulary", shape.vocabulary);
  add_count(trace, "width", shape.width);
  add_count(trace, "head_width", head_width_of(shape));
  add_count(trace, "hidden_width", shape.hidden);
  add_count(trace, "million_weights", std::round(shape.parameters / 1e6));
  add_count(trace, "encoder_layers", shape.encoder_layers);
  if (file.arrays.contains("cross")) add_count(trace, "decoder_layers", file.arrays.at("cross").shape[0]);
  add_tokens(trace, response, file);
  add_layer(trace, response, file);
  const int step = add_guesses(trace, response);

  const std::string kind = word_in(trace, "shown_kind");
  const std::string layer = kind + "_weights";
  const int number = layer_of(params, file.arrays.at(kind)) + 1;
  if (number < params.integer("layer")) trace.notice("no-such-layer", {{"layers", std::to_string(number)}});
  co_await add_opened_layer(trace, {shown.run, layer_prefix(kind, number), response.recorded, layer});
  add_distance_bias(trace, response, kind);

  const Tensor& heads = trace[layer];
  const int head = std::min(params.integer("head"), heads.planes) - 1;
  Tensor& chosen = trace["weights"];
  chosen.values = heads.plane(head);
  chosen.allowed = heads.allowed;
  chosen.why_no_rule = heads.why_no_rule;
  if (heads.rule)
    chosen.made_by(
        [rule = heads.rule, head](const Trace& traced, Index at) { return rule(traced, {head, at.row, at.column}); });

  const std::vector<int> masks = response.integers("mask_places");
  const int query = params.integer("query") > 0 ? params.integer("query") - 1 : (masks.empty() ? 1 : masks.front());
  add_query_rows(trace, kind, kind == "encoder" ? std::min(query, heads.rows() - 1) : step);
  co_return step;
}

}  // namespace dikkat
