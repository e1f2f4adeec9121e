#include "labs/shared/traced_attention.hpp"

#include "scene/rules.hpp"

namespace dikkat {
namespace {

Rule score_rule(const AttentionNames& names, int head_width, bool scale) {
  return [q = names.q, k = names.k, head_width, scale](const Trace&, Index at) {
    const int first = at.plane * head_width;
    Expr dot = sum_over(head_width, [&](int i) { return term(q, at.row, first + i) * term(k, at.column, first + i); });
    return scale ? std::move(dot) / apply(Op::kSqrt, number(head_width)) : dot;
  };
}

Rule mask_rule(const std::string& scores, const Matrix& allowed) {
  return
      [=](const Trace&, Index at) { return allowed(at.row, at.column) != 0 ? term(scores, at) : number(-kInfinity); };
}

Rule mix_rule(const std::string& weights, const std::string& v, int head_width) {
  return [=](const Trace& trace, Index at) {
    return sum_over(trace[v].rows(), [&](int key) {
      return term(weights, {at.column / head_width, at.row, key}) * term(v, key, at.column);
    });
  };
}

}  // namespace

void record_attention(Trace& trace, const AttentionNames& names, const Attention& result,
                      const AttentionOptions& options) {
  const Tensor& q = trace[names.q];
  const Tensor& v = trace[names.v];
  const int head_width = q.columns() / options.heads;
  const auto add_stage = [&](const std::string& stage, const Matrix& values, Rule rule) -> Tensor& {
    Tensor& tensor = trace.add(names.prefix + stage, values).stacked(options.heads).about(stage);
    tensor.rank = names.rank;
    return tensor.over(q.row_axis.as(Role::kQuery), v.row_axis.as(Role::kKey)).made_by(std::move(rule));
  };

  const Tensor* last = &add_stage("scores", result.scores, score_rule(names, head_width, options.scale))
                            .about(options.scale ? "scaled_scores" : "scores", {{"d", std::to_string(head_width)}});
  if (!options.allowed.empty()) {
    Tensor& masked = add_stage("masked", result.masked, mask_rule(last->name, options.allowed)).unpublished();
    masked.allowed = options.allowed;
    last = &masked;
  }
  Tensor& weights =
      add_stage("weights", result.weights, rule::softmax(last->name)).in_role(Role::kWeight).from_zero_to_one();
  weights.allowed = options.allowed;
  trace.add(names.context, result.context)
      .over(q.row_axis, v.column_axis)
      .in_role(Role::kValue)
      .made_by(mix_rule(weights.name, v.name, v.columns() / options.heads));
}

Task add_attention(Trace& trace, Memo& memo, AttentionNames names, AttentionOptions options) {
  const Matrix& q = trace[names.q].values;
  const Matrix& k = trace[names.k].values;
  const Matrix& v = trace[names.v].values;
  const Matrix settings{{static_cast<float>(options.heads), options.scale ? 1.0F : 0}};
  auto& [result, heads_done] = memo.derive(names.prefix + "weights", {q, k, options.allowed, settings},
                                           [&] { return std::pair(allocate_weights(q, k, options), 0); });
  while (heads_done < options.heads) {
    weigh_head(result, heads_done++, q, k, options);
    co_yield share(heads_done, options.heads);
  }
  result.context = memo.derive(names.context, {result.weights, v, settings},
                               [&] { return mix_values(result.weights, v, options.heads); });
  record_attention(trace, names, result, options);
}

}  // namespace dikkat
