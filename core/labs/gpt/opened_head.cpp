#include "labs/gpt/opened_head.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "math/attention.hpp"
#include "math/softmax.hpp"
#include "nn/explanation.hpp"
#include "scene/rules.hpp"

namespace dikkat {
namespace {

constexpr int kRecordedPerHead = 6;
constexpr int kStripColumns = 16;

struct VectorKind {
  const char* letter;
  Edit::Vector vector;
  Role role;
};
constexpr std::array<VectorKind, 3> kVectorKinds{
    {{"q", Edit::kQuery, Role::kQuery}, {"k", Edit::kKey, Role::kKey}, {"v", Edit::kValue, Role::kValue}}};

std::string result_name(const OpenedLayer& layer, const ModelShape& shape, const VectorKind& kind) {
  return layer.prefix + kind.letter + (shape.rotary && kind.vector != Edit::kValue ? "_turned" : "");
}

int sets_of(const ModelShape& shape, const VectorKind& kind) {
  return kind.vector == Edit::kQuery ? shape.heads : shape.key_heads;
}

Tensor& add_picture(Trace& trace, const std::string& name, const Matrix& values, const std::string& topic) {
  Tensor& tensor = trace.add(name, values).over(trace["all_ids"].column_axis).about(topic).unpublished();
  tensor.why_no_rule = "inspector.recorded";
  return tensor;
}

void add_strips(Trace& trace, const Response& columns, const OpenedLayer& layer) {
  for (const std::string result : {"attention_norm", "neurons"}) {
    if (!trace.has(result) && columns.has(layer.prefix + result))
      add_picture(trace, result + "_columns", columns.matrix(layer.prefix + result), result);
  }
}

Tensor& add_scores(Trace& trace, const Matrix& values, const ModelShape& shape) {
  const Axis tokens = trace["all_ids"].column_axis;
  Tensor& scores = add_picture(trace, "head_scores", values, "")
                       .stacked(shape.heads)
                       .over(tokens.as(Role::kQuery), tokens.as(Role::kKey));
  scores.about("scaled_scores", {{"d", std::to_string(shape.head_width)}}).allowed = causal_mask(values.columns());
  return scores;
}

// The weights times the values, for as many of their numbers as the trace has.
void add_context(Trace& trace, const OpenedLayer& layer, const ModelShape& shape, int sets,
                 const Interventions& changes) {
  const std::string values = first_traced(trace, vector_names("v"));
  if (values.empty() || trace.has("context")) return;
  const bool is_whole = trace[values].columns() == sets * shape.head_width;
  Operation mix{.name = is_whole ? "context" : "head_context",
                .kind = Operation::kMix,
                .inputs = {"weights", values},
                .heads = shape.heads,
                .group = shape.heads / sets};
  Matrix context = mix_values(trace["weights"].values, trace[values].values, mix.heads, mix.group);
  mix.columns = context.columns();
  Changes switched_off;
  for (const HeadName& head : changes.heads_off) {
    if (layer_prefix("decoder", head.layer) != layer.prefix) continue;
    apply_change(context, switched_off.emplace_back(mix.name, Slice{.head = head.head - 1}, Matrix{{0}}), mix, 0);
  }
  explain_changes(explain_as(trace.add(mix.name, context).unpublished(), mix, trace).about("context"), mix,
                  switched_off);
}

void allow_vector_edits(Trace& trace, const OpenedLayer& layer, const ModelShape& shape) {
  for (const VectorKind& kind : kVectorKinds) {
    const std::string name = first_traced(trace, vector_names(kind.letter));
    if (name.empty()) continue;
    Tensor& tensor = trace[name].in_role(kind.role);
    if (!trace.params().has("edits")) continue;
    const int sets = name.starts_with("head_") ? shape.heads : sets_of(shape, kind);
    allow_edits(tensor, {kind.vector, {TensorName(layer.prefix).layer}}, shape.heads, tensor.columns() / sets);
  }
}

// tokens × (heads × numbers): every head gets columns of its own.
Matrix for_each_head(const Matrix& shared, int sets, int heads) {
  const int width = shared.columns() / sets;
  Matrix own(shared.rows(), heads * width);
  for (int head = 0; head < heads; ++head)
    own.slice_columns(head * width, width).copy_from(shared.slice_columns(head / (heads / sets) * width, width));
  return own;
}

// (heads × n) × n: the part of each score that comes from the numbers at hand.
Matrix partial_scores(const Matrix& q, const Matrix& k, const ModelShape& shape) {
  Matrix scores(shape.heads * q.rows(), k.rows());
  for (int head = 0; head < shape.heads; ++head)
    score_head(plane_of(scores, head, q.rows()), head, q, k, {shape.heads, false});
  return scaled(scores, 1 / std::sqrt(static_cast<float>(shape.head_width)));
}

}  // namespace

std::string first_traced(const Trace& trace, const Words& names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return trace.has(name); });
  return found == names.end() ? "" : *found;
}

std::vector<Fetch> column_fetches(const OpenedLayer& layer, const ModelShape& shape) {
  const Slice strip{.columns = first_indices(kStripColumns)};
  std::vector<Fetch> fetches{{layer.prefix + "weights"},
                             {kInputPrefix + std::string("token_vectors"), strip},
                             {layer.prefix + "attention_norm", strip, true},
                             {layer.prefix + "neurons", strip, true},
                             {layer.prefix + "masked", {}, true}};
  for (const VectorKind& kind : kVectorKinds) {
    Slice first_of_each;
    for (int set = 0; set < sets_of(shape, kind); ++set) {
      for (int i = 0; i < std::min(kRecordedPerHead, shape.head_width); ++i)
        first_of_each.columns.push_back(set * shape.head_width + i);
    }
    fetches.push_back({result_name(layer, shape, kind), first_of_each, true});
  }
  return fetches;
}

void add_embedding_picture(Trace& trace, const Response& columns, const Interventions& changes) {
  Matrix values = columns.matrix(kInputPrefix + std::string("token_vectors")).clone();
  if (values.empty()) return;
  for (const Edit& edit : changes.edits) {
    if (edit.vector == Edit::kEmbedding && edit.position <= values.rows() && edit.number <= values.columns())
      values(edit.position - 1, edit.number - 1) = edit.value;
  }
  Tensor& picture = add_picture(trace, "embedding_picture", values, "token_vectors");
  picture.why_no_rule = "inspector.token_vectors";
  if (trace.params().has("edits"))
    allow_edits(trace.has("token_vectors") ? trace["token_vectors"] : picture, {Edit::kEmbedding});
}

Tensor& add_attention_weights(Trace& trace, const Matrix& values, int heads) {
  const Axis tokens = trace["all_ids"].column_axis;
  Tensor& weights = trace.add("weights", values).stacked(heads).over(tokens.as(Role::kQuery), tokens.as(Role::kKey));
  weights.in_role(Role::kWeight).from_zero_to_one().allowed = causal_mask(weights.columns());
  return weights;
}

void add_opened_head(Trace& trace, const Response& columns, const OpenedLayer& layer, const ModelShape& shape) {
  const Interventions changes(trace.params(), false);
  add_strips(trace, columns, layer);
  for (const VectorKind& kind : kVectorKinds) {
    const Matrix first_few = columns.matrix(result_name(layer, shape, kind));
    if (first_few.empty()) continue;
    if (first_traced(trace, vector_names(kind.letter)).empty())
      add_picture(trace, kind.letter + std::string("_columns"), first_few, kind.letter);
    if (kind.vector == Edit::kQuery) continue;
    const std::string name = kind.vector == Edit::kKey ? "key_picture" : "value_picture";
    const std::string result = TensorName(result_name(layer, shape, kind)).last;
    const Matrix cached = trace.has(result) ? sliced(trace[result].values, {.columns = first_indices(kPictureColumns)})
                                            : first_few.slice_columns(0, first_few.columns() / shape.key_heads).clone();
    add_picture(trace, name, cached, name).in_role(kind.role);
    explain_picture(trace, name, result);
  }
  if (!trace.has("scores") && columns.has(layer.prefix + "masked"))
    add_scores(trace, columns.matrix(layer.prefix + "masked"), shape);
  add_context(trace, layer, shape, trace.has("head_v") ? shape.heads : shape.key_heads, changes);
  allow_vector_edits(trace, layer, shape);
}

Task<> add_opened_results(Trace& trace, Response columns, OpenedLayer layer, ModelShape shape) {
  if (columns.has(layer.prefix + "weights") && !trace.has("weights")) {
    add_attention_weights(trace, columns.matrix(layer.prefix + "weights"), shape.heads);
    co_await add_opened_layer(trace, layer);
    add_opened_head(trace, columns, layer, shape);
  }
  const auto reads_input = [](const Operation& one) {
    return one.name == "mlp_norm" && one.inputs.front() == "stream_in";
  };
  if (std::ranges::any_of(columns.operations(layer.prefix + "operations"), reads_input))
    trace.keep_words("parallel", {});
}

Task<> add_changed_head(Trace& trace, Response columns, OpenedLayer layer, ModelShape shape, Interventions changes,
                        Matrix recorded_weights) {
  std::vector<Fetch> fetches{{layer.prefix + "scores", {}, true}};
  for (const VectorKind& kind : kVectorKinds) fetches.push_back({result_name(layer, shape, kind), {}, true});
  const Response whole = co_await models_of(trace).fetch(layer.run, fetches);
  const bool is_whole = whole.has(fetches[0].name) && whole.has(fetches[1].name) && whole.has(fetches[2].name);
  Matrix scores = is_whole ? whole.matrix(fetches[0].name) : columns.matrix(layer.prefix + "masked");
  const int number = TensorName(layer.prefix).layer;
  std::array<Matrix, 3> before;
  std::array<Matrix, 3> after;
  for (int i = 0; i < count_of(kVectorKinds); ++i) {
    const std::string name = result_name(layer, shape, kVectorKinds[i]);
    const Matrix shared = is_whole && whole.has(name) ? whole.matrix(name) : columns.matrix(name);
    if (shared.empty() || scores.empty()) co_return;
    before[i] = for_each_head(shared, sets_of(shape, kVectorKinds[i]), shape.heads);
    after[i] = before[i].clone();
    const int width = after[i].columns() / shape.heads;
    for (const Edit& edit : changes.edits) {
      if (edit.vector != kVectorKinds[i].vector || edit.head.layer != number) continue;
      if (edit.number > width) co_return;
      after[i](edit.position - 1, (edit.head.head - 1) * width + edit.number - 1) = edit.value;
    }
  }
  // A score is a sum, so the numbers that were not recorded add to it what they did before.
  scores =
      sum(scores, difference(partial_scores(after[0], after[1], shape), partial_scores(before[0], before[1], shape)));
  const int tokens = scores.columns();
  Matrix masked = scores.clone();
  for (int cell = 0; cell < masked.size(); ++cell) {
    const Cut line{{number, cell / tokens / tokens + 1}, cell / tokens % tokens + 1, cell % tokens + 1};
    if (line.from > line.to || changes.is_cut(line)) masked.data()[cell] = -kInfinity;
  }
  add_strips(trace, {{{layer.prefix + "attention_norm", {columns.matrix(layer.prefix + "attention_norm")}}}}, layer);
  for (int i = 0; i < count_of(kVectorKinds); ++i)
    add_picture(trace, std::string("head_") + kVectorKinds[i].letter, after[i], kVectorKinds[i].letter);
  Tensor& traced = add_scores(trace, masked, shape);
  if (is_whole) {
    traced.made_by([rule = explain_as(traced,
                                      {.kind = Operation::kScores,
                                       .inputs = {"head_q", "head_k"},
                                       .heads = shape.heads,
                                       .head_width = shape.head_width},
                                      trace)
                               .rule](const Trace& now, Index at) {
      return std::isinf(now["head_scores"].at(at)) ? dikkat::number(-kInfinity) : rule(now, at);
    });
    traced.why_no_rule.clear();
    traced.allowed = causal_mask(tokens);
  }
  add_attention_weights(trace, softmax(masked), shape.heads).made_by(rule::softmax("head_scores"));
  // Scores of 16 bits give the weights to only about two digits.
  if (!is_whole && !recorded_weights.empty()) {
    trace["weights"].made_by(nullptr).values = recorded_weights;
    trace["weights"].why_no_rule = layer.why_no_rule();
  }
  add_context(trace, layer, shape, shape.heads, changes);
  allow_vector_edits(trace, layer, shape);
}

}  // namespace dikkat
