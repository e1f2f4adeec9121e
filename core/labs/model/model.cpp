// Every head of a real model: from a capture, or from T5 or BERT on the learner's sentence.
#include "labs/model/model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "labs/lanes/levels.hpp"
#include "labs/lanes/recorded_lanes.hpp"
#include "labs/registry.hpp"
#include "labs/shared/published.hpp"

namespace dikkat {
namespace {

constexpr int kMostTextCharacters = 4'000;

struct Opening {
  const char* model;
  const char* text;  // it is recorded
};

constexpr std::array<Opening, 4> kOpenings{{
    {"google-t5/t5-small", "translate English to German: The cat sleeps."},
    {"google-bert/bert-base-uncased", "The capital of France is [MASK]."},
    {"sentence-transformers/all-MiniLM-L6-v2", "The animal didn't cross the street because it was too tired."},
    {kMultilingualModel, "The cat sleeps. Kedi uyuyor. 猫在睡觉。"},
}};

struct HeadMeasures {
  Matrix entropy;   // layers × heads
  Matrix previous;  // the same
  int heads_done = 0;
};

void measure_head(HeadMeasures& measures, const Matrix& weights) {
  double entropy = 0;
  double previous = 0;
  for (int query = 0; query < weights.rows(); ++query) {
    for (const float weight : weights.row(query)) entropy -= weight > 0 ? weight * std::log(weight) : 0;
    if (query > 0 && query <= weights.columns()) previous += weights(query, query - 1);
  }
  measures.entropy.data()[measures.heads_done] = static_cast<float>(entropy / weights.rows());
  measures.previous.data()[measures.heads_done++] = static_cast<float>(previous / std::max(1, weights.rows() - 1));
}

void add_measures(Trace& trace, const HeadMeasures& measures, bool within_one_sentence) {
  const int heads = measures.entropy.columns();
  const int queries = trace["all_weights"].rows();
  trace.add("entropy", measures.entropy)
      .over({.name = "layer"}, {.name = "head"})
      .made_by([=](const Trace& traced, Index at) {
        const int plane = at.row * heads + at.column;
        const Matrix weights = traced["all_weights"].plane(plane);
        std::vector<Expr> terms;
        for (int cell = 0; cell < weights.size(); ++cell) {
          const Expr weight = term("all_weights", {plane, cell / weights.columns(), cell % weights.columns()});
          if (weights.data()[cell] > 0) terms.push_back(weight * apply(Op::kLog, weight));
        }
        return sum_of(std::move(terms)) / number(-queries);
      });
  if (!within_one_sentence) return;
  trace.add("previous_token", measures.previous)
      .over({.name = "layer"}, {.name = "head"})
      .from_zero_to_one()
      .made_by([=](const Trace&, Index at) {
        return sum_over(queries - 1,
                        [&](int key) { return term("all_weights", {at.row * heads + at.column, key + 1, key}); }) /
               number(std::max(1, queries - 1));
      });
}

Task<> add_heads(Trace& trace, Memo& memo, DataFile file) {
  const Params& params = trace.params();
  const std::string kind = kind_to_show(file, params);
  if (kind != params.text("kind") && params.given("kind"))
    trace.notice("no-such-kind", {{"@kind", "param.kind.choice." + kind}});
  const DataFile::Array& array = file.arrays.at(kind);
  const int layers = array.shape[0];
  const int heads = array.shape[1];
  const int rows = array.shape[2];
  const auto unmeasured = [](const Matrix& /*weights*/, int depth, int count) {
    return HeadMeasures{Matrix(depth, count), Matrix(depth, count)};
  };
  HeadMeasures& measures = memo.derive("measures", unmeasured, array.values, layers, heads);
  while (measures.heads_done < layers * heads) {
    measure_head(measures, plane_of(array.values, measures.heads_done, rows));
    co_yield share(measures.heads_done, layers * heads);
  }

  const auto note = [&](const std::string& topic) {
    return file.words.contains(topic) ? excerpt(join(file.words.at(topic), " "), 80) : "?";
  };
  const Facts facts{{"model", note("model")}, {"licence", note("licence")}};
  const auto [query_list, key_list] = token_lists(kind);
  const Axis queries = labelled_axis("token", file.words.at(query_list)).as(Role::kQuery);
  const Axis keys = labelled_axis("token", file.words.at(key_list)).as(Role::kKey);
  const auto add_weights = [&](const char* name, const Matrix& values) -> Tensor& {
    return trace.add(name, values)
        .over(queries, keys)
        .about(runs_a_model(params) ? "weights" : "recorded", facts)
        .in_role(Role::kWeight)
        .from_zero_to_one();
  };
  Words places;
  for (int plane = 0; plane < layers * heads; ++plane)
    places.push_back(std::to_string(plane / heads + 1) + "." + std::to_string(plane % heads + 1));
  Axis both = labelled_axis("layer-head", std::move(places));
  both.counts = true;
  Tensor& all = add_weights("all_weights", array.values).stacked(layers * heads, both).unpublished();
  if (runs_a_model(params)) all.about("all_weights");
  const int plane =
      (std::min(params.integer("layer"), layers) - 1) * heads + std::min(params.integer("head"), heads) - 1;
  add_weights("weights", plane_of(array.values, plane, rows));
  add_count(trace, "layers", layers);
  add_count(trace, "heads", heads);
  trace.add("head_entropy", measures.entropy.slice_rows(plane / heads, 1).reshaped(heads, 1))
      .over({.name = "head"}, {.name = ""})
      .about("entropy")
      .unpublished()
      .made_by([layer = plane / heads](const Trace&, Index at) { return term("entropy", layer, at.row); });
  add_measures(trace, measures, kind != "cross");
  trace.add_words("queries", *queries.labels);
  trace.add_words("keys", *keys.labels);
  trace.add_word("model", note("model"));
  trace.add_word("shown_kind", kind);
  if (!runs_a_model(params)) trace.keep_words("source", {"recorded"});
}

// None while any of them does not fit, which the trace then says.
Changes changes_to_run(Trace& trace, const Response& unchanged) {
  const ModelShape shape = shape_in(unchanged);
  const int tokens = count_of(unchanged.integers("ids"));
  const auto size = [&](const char* part, int queries, int keys, bool causal) -> AttentionSizes::value_type {
    return {part, {shape.layers_of(part), shape.heads, head_width_of(shape), shape.width, queries, keys, causal}};
  };
  // How much T5 writes depends on the changes, so one to a token that it does not reach is allowed.
  const int longest = shape.decoder_layers > 0 ? kMostGeneratedTokens : 0;
  const AttentionSizes sizes{size("encoder", tokens, tokens, false), size("decoder", longest, longest, true),
                             size("cross", longest, tokens, false)};
  if (!check_interventions(trace, sizes)) return {};
  const Interventions interventions(trace.params(), true);
  if (!interventions.edits.empty() || !interventions.cuts.empty()) keep_interventions(trace, interventions);
  return changes_of(interventions, sizes, [](const std::string& part, int layer, const std::string& result) {
    if (layer > 0) return layer_prefix(part, layer) + result;
    return (part == "encoder" ? kInputPrefix : kTargetPrefix) + result;
  });
}

Task<> compute_model(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  if (!runs_a_model(params)) {
    co_await add_heads(trace, memo, capture_of(params));
    co_return;
  }
  const ModelSet model{{params.text("model")}, Use::kEncoding};
  FetchedRun unchanged{{params.text("model"), model.use, TextInput{params.text("text")}}};
  unchanged.response = co_await models_of(trace).fetch(unchanged.run, text_run_fetches());
  if (unchanged.response.error) co_return mark_unavailable(trace, *unchanged.response.error, model);
  FetchedRun shown = unchanged;
  shown.run.changes = changes_to_run(trace, unchanged.response);
  if (!shown.run.changes.empty()) shown.response = co_await models_of(trace).fetch(shown.run, text_run_fetches());
  // The picture stays while it says why the changes cannot be made.
  if (shown.response.error) {
    mark_unavailable(trace, *shown.response.error, model);
    shown = unchanged;
  }
  if (!shown.run.changes.empty() && unchanged.response.has("written_ids"))
    trace.add_word("unchanged_generated", written_text(unchanged.response));
  const DataFile file = attention_in(shown.response, params.text("model"));
  co_await add_heads(trace, memo, file).spanning(1, 1);
  const int guess = co_await add_model_results(trace, shown, file).spanning(1, 1);
  co_await add_model_lanes(trace, shown, unchanged, guess).spanning(1, 1);
  if (trace.lacking && (trace.repair || !change_recorded_attention(trace))) trace.keep_words("opened_unknown", {});
}

void check_model(const Params& params) {
  if (params.file("capture")) check_capture(*params.file("capture"));
  if (!params.text("model").empty()) check_model_name("model", params.text("model"));
  check_length(params, "text", kMostTextCharacters);
  const Interventions readable(params, true);
}

std::optional<Value> opening_text(const Params& params) {
  const auto found = std::ranges::find(kOpenings, params.text("model"), &Opening::model);
  if (found == kOpenings.end() || found == kOpenings.begin()) return std::nullopt;
  return std::string(found->text);
}

// A link could name the multilingual model before it was listed, and then had T5's text.
std::optional<Value> implied_text(const Params& params) {
  return params.text("model") == kMultilingualModel ? std::nullopt : opening_text(params);
}

std::optional<Value> model_for_text(const Params& params) {
  return params.given("text") ? std::optional<Value>(std::string(kOpenings.front().model)) : std::nullopt;
}

// What was chosen for one text or model means nothing for another. The learner's own text stays.
void follow_model(Params& next, const Params& before) {
  if (!next.same(before, "capture") && next.file("capture")) {
    if (runs_a_model(before)) next.set("model", std::string());
    if (const std::string kind = kind_to_show(*next.file("capture"), next); kind != next.text("kind"))
      next.set("kind", kind);
  } else if (!next.same(before, "model")) {
    next.reset("capture");
    reset_unedited(next, before, {"layer", "head", "ablate", "edits", "cut"});
    if (opening_text(next)) reset_unedited(next, before, {"kind"});
    if (next.same(before, "text") && std::ranges::count(kOpenings, before.text("text"), &Opening::text) > 0) {
      next.reset("text");
      if (const std::optional<Value> text = opening_text(next)) next.set("text", *text);
    }
  }
  if (!next.same(before, "text")) reset_unedited(next, before, {"query", "decoded"});
}

// Those of a small capture are offered as buttons.
Parameter position_in_model(std::string name, int most, std::string rows, int dimension) {
  Parameter parameter = counted_by(param::integer(std::move(name), 1, 1, most), std::move(rows));
  parameter.suggestions = [dimension](const Params& params) {
    const DataFile& file = capture_of(params);
    const auto found = file.arrays.find(kind_to_show(file, params));
    const int count = found == file.arrays.end() || runs_a_model(params) ? 0 : found->second.shape.at(dimension);
    std::vector<double> numbers(count <= 6 ? count : 0);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
  };
  return parameter;
}

Parameter for_a_model(Parameter parameter) {
  parameter.applies = runs_a_model;
  return parameter;
}

}  // namespace

Lab model_lab() noexcept {
  Parameter model =
      model_parameter({"", kOpenings[0].model, kOpenings[1].model, kOpenings[2].model, kOpenings[3].model});
  model.implied = model_for_text;
  Parameter text = verbatim_text("text", kOpenings.front().text);
  text.implied = implied_text;
  Parameter kind = param::choice("kind", {"encoder", "decoder", "cross"});
  // The listed models after the first have only an encoder.
  kind.applies = [](const Params& params) { return !runs_a_model(params) || !opening_text(params); };
  return {.id = "model",
          .parameters =
              {
                  model,
                  for_a_model(text),
                  kind,
                  position_in_model("layer", limit::kLayers, "entropy", 0),
                  position_in_model("head", kMostRecordedHeads, "head_entropy", 1),
                  for_a_model(counted_by(param::integer("decoded", 0, 0, kMostGeneratedTokens), "guess_chances")
                                  .playing(1.5)
                                  .at(Place::kInFigure)),
                  for_a_model(param::words("ablate", {}, 0)),
                  for_a_model(param::integer("query", 0, 0, kMostSourceTokens).at(Place::kMore)),
                  for_a_model(level_parameter().for_display()),
                  for_a_model(numbers_parameter()),
                  for_a_model(edits_parameter()),
                  for_a_model(cut_parameter()),
                  param::file("capture", FileFormat::kSafetensors),
              },
          .check = check_model,
          .follow = follow_model,
          .compute = compute_model,
          .needs_recordings = always,
          .uses_models = true};
}

}  // namespace dikkat
