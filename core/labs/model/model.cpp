// A real model's attention, as tools/capture_attention.py records it.
#include <algorithm>
#include <cmath>

#include "files/safetensors.hpp"
#include "labs/registry.hpp"
#include "resources.hpp"
#include "scene/trace.hpp"

namespace dikkat {
namespace {

constexpr int kMostRecordedHeads = 64;

// The metadata that labels each kind's queries and keys.
std::pair<std::string, std::string> token_lists(const std::string& kind) {
  return {kind == "encoder" ? "source_tokens" : "target_tokens", kind == "decoder" ? "target_tokens" : "source_tokens"};
}

// Empty until the shipped recording has come.
const DataFile& capture_of(const Params& params) {
  static const DataFile nothing;
  if (params.file("capture")) return *params.file("capture");
  if (!has_pack("model")) return nothing;
  static const SharedFile shipped = read_safetensors("t5-small", resource("core/labs/model/t5-small.safetensors"));
  return *shipped;
}

Words kinds_in(const DataFile& file) {
  Words kinds{"encoder", "decoder", "cross"};
  std::erase_if(kinds, [&](const std::string& kind) { return !file.arrays.contains(kind); });
  return kinds;
}

// `kind`, unless the capture has only others.
std::string kind_to_show(const Params& params) {
  const Words kinds = kinds_in(capture_of(params));
  return kinds.empty() || std::ranges::count(kinds, params.text("kind")) > 0 ? params.text("kind") : kinds.front();
}

void follow_capture(Params& next, const Params& before) {
  if (!next.same(before, "capture") && kind_to_show(next) != next.text("kind")) next.set("kind", kind_to_show(next));
}

void check_capture(const Params& params) {
  if (!params.file("capture")) return;
  const DataFile& file = *params.file("capture");
  if (kinds_in(file).empty()) throw Refusal(file.name, "no-attention");
  for (const std::string& kind : kinds_in(file)) {
    const DataFile::Array& array = file.arrays.at(kind);
    const std::vector<int>& shape = array.shape;
    const auto labels = [&](const std::string& list, int count) {
      return file.words.contains(list) && count_of(file.words.at(list)) == count && count <= limit::kTokens;
    };
    const auto [queries, keys] = token_lists(kind);
    if (shape.size() != 4 || shape[0] > limit::kLayers || shape[1] > kMostRecordedHeads || !labels(queries, shape[2]) ||
        !labels(keys, shape[3])) {
      throw Refusal(file.name, "attention-shape", {{"tensor", kind}, {"queries", queries}, {"keys", keys}});
    }
    if (!std::ranges::all_of(array.values.flat(), [](float weight) { return weight >= 0 && weight <= 1.001F; })) {
      throw Refusal(file.name, "attention-range", {{"tensor", kind}});
    }
  }
}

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

Task compute_model(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  const DataFile& file = capture_of(params);
  const std::string kind = kind_to_show(params);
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
        .about("recorded", facts)
        .in_role(Role::kWeight)
        .from_zero_to_one();
  };
  Words places;
  for (int plane = 0; plane < layers * heads; ++plane)
    places.push_back(std::to_string(plane / heads + 1) + "." + std::to_string(plane % heads + 1));
  Axis both = labelled_axis("layer-head", std::move(places));
  both.counts = true;
  add_weights("all_weights", array.values).stacked(layers * heads, both).unpublished();
  const int plane =
      (std::min(params.integer("layer"), layers) - 1) * heads + std::min(params.integer("head"), heads) - 1;
  add_weights("weights", plane_of(array.values, plane, rows));
  add_measures(trace, measures, kind != "cross");
  trace.add_words("queries", *queries.labels);
  trace.add_words("keys", *keys.labels);
  trace.add_word("model", note("model"));
  trace.add_word("shown_kind", kind);
}

Parameter position_in_model(std::string name, int most, int dimension) {
  Parameter parameter = param::integer(std::move(name), 1, 1, most);
  // An edit asks before its capture has been checked.
  parameter.ceiling = [dimension, most](const Params& params) {
    const auto& arrays = capture_of(params).arrays;
    const auto found = arrays.find(kind_to_show(params));
    return found != arrays.end() && found->second.shape.size() == 4
               ? std::clamp(found->second.shape[dimension], 1, most)
               : most;
  };
  return parameter;
}

}  // namespace

Lab model_lab() noexcept {
  return {.id = "model",
          .parameters =
              {
                  param::choice("kind", {"encoder", "decoder", "cross"}),
                  position_in_model("layer", limit::kLayers, 0),
                  position_in_model("head", kMostRecordedHeads, 1),
                  param::file("capture", FileFormat::kSafetensors),
              },
          .check = check_capture,
          .follow = follow_capture,
          .compute = compute_model,
          .has_recordings = true};
}

}  // namespace dikkat
