// What T5 or BERT makes of the text, beside its attention.
#include <algorithm>
#include <cmath>

#include "labs/model/model.hpp"
#include "labs/shared/opened_layer.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"
#include "math/attention.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

int layer_of(const Params& params, const DataFile::Array& attention) {
  return std::min(params.integer("layer"), attention.shape[0]) - 1;
}

void add_tokens(Trace& trace, const DataFile& pass, const DataFile& file) {
  const std::vector<int> ids = ids_in(pass, "ids");
  const Axis source = add_ids(trace, "ids", ids, file.words.at("source_tokens")).column_axis;
  trace.add_words("tokens", *source.labels);
  trace.keep_words("source_pieces", bytes_in(pass, "tokens"));
  for (const char* name : {"source_picture", "memory_picture"})
    trace.add(name, matrix_in(pass, name)).over(source).unpublished();
  if (std::ranges::count(ids, ids_in(pass, "unknown_id").front()) > 0)
    trace.notice("unknown-token", source_facts(trace));

  const std::vector<int> written = ids_in(pass, "written_ids");
  if (written.empty()) return;
  const Words pieces = bytes_in(pass, "written_tokens");
  trace.keep_words("written_pieces", pieces);
  const bool ended = ids_in(pass, "ended").front() == 1;
  const Words labels = word_labels({pieces.begin() + 1, pieces.end()});
  add_ids(trace, "generated_ids", {written.begin() + 1, written.end()}, labels);
  trace.add_words("generated_tokens", labels);
  trace.add_word("generated",
                 std::string(trimmed(joined_pieces({pieces.begin() + 1, pieces.end() - (ended ? 1 : 0)}))));
  trace.add("target_picture", matrix_in(pass, "target_picture"))
      .over(labelled_axis("token", file.words.at("target_tokens")))
      .unpublished();
  if (!ended) trace.notice("unfinished", {{"most", std::to_string(kMostGeneratedTokens)}});
  const std::string& text = trace.params().text("text");
  if (trace.params().text("model").starts_with("google-t5/") && text.find(':') == std::string::npos)
    trace.notice("no-task");
}

// The chosen layer's heads and neurons, of each kind.
void add_layer(Trace& trace, const DataFile& pass, const DataFile& file) {
  for (const std::string& kind : kinds_in(file)) {
    const DataFile::Array& all = file.arrays.at(kind);
    const int layer = layer_of(trace.params(), all);
    const auto [queries, keys] = token_lists(kind);
    const Axis rows = labelled_axis("token", file.words.at(queries));
    Tensor& weights =
        trace.add(kind + "_weights", plane_of(all.values, layer, all.shape[1] * all.shape[2])).stacked(all.shape[1]);
    weights.over(rows.as(Role::kQuery), labelled_axis("token", file.words.at(keys)).as(Role::kKey));
    weights.about("weights").in_role(Role::kWeight).from_zero_to_one().unpublished().excuse = "inspector.other-kind";
    if (kind == "decoder") {
      weights.allowed = causal_mask(weights.rows());
    } else {
      trace.add(kind + "_neurons", plane_of(matrix_in(pass, kind + "_neurons"), layer, all.shape[2]))
          .over(rows)
          .about("neuron_picture")
          .unpublished();
    }
  }
}

// The row of the guesses that is on show: T5's step, or the [MASK] that is looking, else the first.
int add_guesses(Trace& trace, const DataFile& pass) {
  const Matrix chances = matrix_in(pass, "guess_chances");
  const std::vector<int> masks = ids_in(pass, "mask_places");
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
  const Words labels = word_labels(its(bytes_in(pass, "guess_tokens")));
  const Axis candidates = add_ids(trace, "next_ids", its(ids_in(pass, "guess_ids")), labels).column_axis;
  trace.add_words("next_tokens", labels);
  trace.add("next_probabilities", chances.slice_rows(row, 1))
      .as_list(candidates)
      .about("guess_chances")
      .from_zero_to_one();
  return row;
}

// One token's row in each head of the layer.
void add_gaze(Trace& trace, const std::string& kind, int query) {
  const Tensor& layer = trace[kind + "_weights"];
  const Matrix rows(layer.planes, layer.columns());
  for (int head = 0; head < layer.planes; ++head)
    rows.slice_rows(head, 1).copy_from(layer.plane(head).slice_rows(query, 1));
  Tensor& gaze =
      trace.add("by_head", rows).over({.name = "head"}, layer.column_axis).in_role(Role::kWeight).from_zero_to_one();
  gaze.facts = {{"token", layer.row_axis.label(query)}};
  gaze.made_by([name = layer.name, query](const Trace&, Index at) { return term(name, {at.row, query, at.column}); });
  trace.add_word("query_token", layer.row_axis.label(query));
  add_count(trace, "query_place", query + 1);
}

void add_distance_bias(Trace& trace, const DataFile& pass, const std::string& kind) {
  const Matrix bias = matrix_in(pass, kind + "_bias");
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

Question reading_question(const Params& params) {
  Question question{.use = Use::kReading, .model = params.text("model"), .text = params.text("text")};
  for (const std::string& name : params.words("ablate")) question.silenced.insert(head_named("ablate", name, true));
  return question;
}

DataFile attention_in(const DataFile& pass, const std::string& model) {
  DataFile file;
  file.words = {{"model", {model}}, {"source_tokens", word_labels(bytes_in(pass, "tokens"))}};
  if (const ListedModel* listed = listed_model(model)) file.words["licence"] = {listed->licence};
  const Words written = word_labels(bytes_in(pass, "written_tokens"));
  if (!written.empty()) file.words["target_tokens"] = {written.begin(), written.end() - 1};
  const int heads = shape_in(pass).heads;
  for (const std::string& kind : kinds_in(pass)) {
    const Matrix weights = matrix_in(pass, kind);
    const int queries = count_of(file.words.at(token_lists(kind).first));
    file.arrays[kind] = {{weights.rows() / heads / queries, heads, queries, weights.columns()}, weights};
  }
  return file;
}

Task add_reading(Trace& trace, Answer pass, DataFile file) {
  const Params& params = trace.params();
  const DecoderShape shape = shape_in(*pass.data);
  add_source(trace, params.text("model"), pass.recorded);
  trace.add_word("architecture", shape.architecture);
  add_count(trace, "vocabulary", shape.vocabulary);
  add_count(trace, "width", shape.width);
  add_count(trace, "million_weights", std::round(shape.parameters / 1e6));
  add_count(trace, "encoder_layers", shape.layers);
  if (file.arrays.contains("cross")) add_count(trace, "decoder_layers", file.arrays.at("cross").shape[0]);
  add_tokens(trace, *pass.data, file);
  add_layer(trace, *pass.data, file);
  const int step = add_guesses(trace, *pass.data);

  const std::string kind = word_in(trace, "shown_kind");
  const std::string layer = kind + "_weights";
  OpenedLayer opened{reading_question(params), pass.recorded, layer};
  opened.question.part = kind;
  opened.question.layer = layer_of(params, file.arrays.at(kind)) + 1;
  if (opened.question.layer < params.integer("layer"))
    trace.notice("no-such-layer", {{"layers", std::to_string(opened.question.layer)}});
  for (Task task = add_opened_layer(trace, opened); task.resume();) co_yield task.pause();
  add_distance_bias(trace, *pass.data, kind);

  const Tensor& heads = trace[layer];
  const int head = std::min(params.integer("head"), heads.planes) - 1;
  Tensor& chosen = trace["weights"];
  chosen.values = heads.plane(head);
  chosen.allowed = heads.allowed;
  chosen.excuse = heads.excuse;
  if (heads.rule)
    chosen.made_by(
        [rule = heads.rule, head](const Trace& traced, Index at) { return rule(traced, {head, at.row, at.column}); });

  const std::vector<int> masks = ids_in(*pass.data, "mask_places");
  const int query = params.integer("query") > 0 ? params.integer("query") - 1 : (masks.empty() ? 1 : masks.front());
  add_gaze(trace, kind, kind == "encoder" ? std::min(query, heads.rows() - 1) : step);
}

}  // namespace dikkat
