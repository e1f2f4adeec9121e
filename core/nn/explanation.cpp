#include "nn/explanation.hpp"

#include "math/rotation.hpp"
#include "nn/norm_rules.hpp"
#include "scene/rules.hpp"

namespace dikkat {
namespace {

Expr score(const Operation& operation, Index at) {
  const Words& in = operation.inputs;
  const int d = operation.head_width;
  Expr dot = series(d, along_row(in[0], {0, at.row, at.plane * d}) *
                           along_row(in[1], {0, at.column, at.plane / operation.group * d}));
  return operation.scaled ? std::move(dot) / apply(Op::kSqrt, number(d)) : dot;
}

Expr weighted_sum(const Operation& operation, const Trace& trace, Index at) {
  const Words& in = operation.inputs;
  const int width = trace[in[1]].columns() * operation.group / operation.heads;
  const int head = at.column / width;
  return series(trace[in[0]].columns(),
                along_row(in[0], {head, at.row, 0}) *
                    down_column(in[1], {0, 0, head / operation.group * width + at.column % width}));
}

Expr row_size(const Operation& operation, const Trace& trace, Index at) {
  const int d = operation.head_width;
  const int n = d > 0 ? d : trace[operation.inputs[0]].columns();
  const Index first = d > 0 ? Index{0, at.row, at.column * d} : Index{0, at.column, 0};
  return apply(Op::kSqrt,
               series(n, square(along_row(operation.inputs[0], first))) / number(n) + number(operation.epsilon));
}

Expr rotated_cell(const Operation& operation, Index at) {
  const Rotation rotation{.head_width = operation.head_width,
                          .base = operation.base,
                          .partial = operation.partial,
                          .frequencies = operation.frequencies};
  const int half = rotation.pairs();
  const int place = at.column % operation.head_width;
  if (place >= 2 * half) return term(operation.inputs[0], at);
  const bool leads = place < half;
  const Expr angle = number(operation.first + at.row) * number(rotation.frequency(place % half));
  const Expr own = term(operation.inputs[0], at) * apply(Op::kCos, angle);
  const Expr partner = term(operation.inputs[0], at.row, at.column + (leads ? half : -half)) * apply(Op::kSin, angle);
  const Expr turned = leads ? own - partner : own + partner;
  return operation.gain == 1 ? turned : number(operation.gain) * turned;
}

Expr arithmetic_of(const Operation& operation, const Trace& trace, Index at) {
  const Words& in = operation.inputs;
  const NormOptions norm{.per_row = operation.per_row, .epsilon = operation.epsilon};
  const auto same_cell = [&](int input) { return term(in[input], at); };
  switch (operation.kind) {
    case Operation::kSinusoid:
      return rule::sinusoid(operation.columns)(trace, {0, operation.first + at.row, at.column});
    case Operation::kEmbed: return term(in[0], operation.ids[at.row], at.column);
    case Operation::kLinear: return rule::product(in[0], in[1], in.size() > 2 ? in[2] : "")(trace, at);
    case Operation::kAdd: return same_cell(0) + same_cell(1);
    case Operation::kMultiply: return same_cell(0) * same_cell(1);
    case Operation::kBlend: return same_cell(0) + same_cell(2) * (same_cell(1) - same_cell(0));
    case Operation::kActivate: return activated(operation.activation, same_cell(0));
    case Operation::kMean: return rule::mean({in[0]}, norm)(trace, at);
    case Operation::kSpread: return rule::spread({in[0], in[1]}, norm)(trace, at);
    case Operation::kNorm:
      return rule::normalized({in[0], in[1], in[2]}, norm)(trace, at) * term(in[3], 0, at.column) +
             term(in[4], 0, at.column);
    case Operation::kRowSize: return row_size(operation, trace, at);
    case Operation::kRmsNorm: {
      const int d = operation.head_width;
      return same_cell(0) / (d > 0 ? term(in[1], at.row, at.column / d) : term(in[1], 0, at.row)) *
             term(in[2], 0, d > 0 ? at.column % d : at.column);
    }
    case Operation::kRotate: return rotated_cell(operation, at);
    case Operation::kScores: return score(operation, at);
    case Operation::kMask: return operation.allowed(at.row, at.column) != 0 ? same_cell(0) : number(-kInfinity);
    case Operation::kSoftmax: return rule::softmax(in[0])(trace, at);
    case Operation::kMix: return weighted_sum(operation, trace, at);
    case Operation::kInterleave: return term(in[at.row % in.size()], at.row / count_of(in), at.column);
    case Operation::kPerHead: {
      const int d = operation.head_width;
      return term(in[0], at.row, at.column / d / operation.group * d + at.column % d);
    }
    case Operation::kCached:
      if (at.row >= operation.first) return term(in[0], at.row - operation.first, at.column);
      break;
    case Operation::kWeight:
    case Operation::kConstant: break;
  }
  return number(trace[operation.name].at(at));
}

}  // namespace

Expr activated(Activation activation, Expr x) {
  switch (activation) {
    case Activation::kTanh: return apply(Op::kTanh, std::move(x));
    case Activation::kRelu: return apply(Op::kRelu, std::move(x));
    case Activation::kSigmoid: return apply(Op::kSigmoid, std::move(x));
    case Activation::kGelu:
      return number(0.5) * x *
             (number(1) + apply(Op::kTanh, number(kGeluSlope) * (x + number(kGeluCubic) * power(x, number(3)))));
    case Activation::kExactGelu:
      return number(0.5) * x * (number(1) + apply(Op::kErf, x / apply(Op::kSqrt, number(2))));
    case Activation::kSilu: return x * apply(Op::kSigmoid, x);
    case Activation::kLinear: break;
  }
  return x;
}

Tensor& explain_as(Tensor& tensor, const Operation& operation, const Trace& trace) {
  if (operation.kind == Operation::kWeight) return tensor;
  tensor.made_by([operation](const Trace& whole, Index at) { return arithmetic_of(operation, whole, at); });
  if (operation.inputs.empty() || operation.kind == Operation::kEmbed) return tensor;
  const Tensor& first = trace.listed(operation.inputs.front());
  // A published model's weights may not be in the trace.
  const auto last = [&]() -> const Tensor& { return trace.listed(operation.inputs.back()); };
  const Axis& groups = operation.per_row ? first.row_axis : first.column_axis;
  tensor.allowed = operation.allowed;
  switch (operation.kind) {
    case Operation::kMean: return tensor.as_list(groups).about("mean");
    case Operation::kRowSize:
    case Operation::kSpread:
      return (operation.head_width > 0 ? tensor.over(groups, {.name = "head"}) : tensor.as_list(groups))
          .about("spread");
    case Operation::kScores:
      tensor.about(operation.scaled ? "scaled_scores" : "scores", {{"d", std::to_string(operation.head_width)}});
      return tensor.stacked(operation.heads).over(first.row_axis.as(Role::kQuery), last().row_axis.as(Role::kKey));
    case Operation::kMask:
      return tensor.stacked(operation.heads).over(first.row_axis, first.column_axis).about("masked");
    case Operation::kSoftmax:
      tensor.stacked(operation.heads).over(first.row_axis, first.column_axis);
      return tensor.about("weights").in_role(Role::kWeight).from_zero_to_one();
    case Operation::kMix: return tensor.over(first.row_axis.as(Role::kPlain), last().column_axis).in_role(Role::kValue);
    case Operation::kCached:
    case Operation::kInterleave: return tensor;
    default:
      if (operation.planes == 1) return tensor.over(first.row_axis);
      return tensor.stacked(operation.heads).over(first.row_axis, first.column_axis);
  }
}

void explain_changes(Tensor& tensor, const Operation& operation, const Changes& changes) {
  for (const TensorChange& change : changes) {
    if (change.tensor != operation.name || !tensor.rule) continue;
    tensor.made_by(
        [rule = tensor.rule, name = tensor.name, slice = change.slice, operation](const Trace& trace, Index at) {
          if (!slice_holds(slice, operation, at.plane, at.row, at.column)) return rule(trace, at);
          const float value = trace[name].at(at);
          // A head that is switched off still attends. Its sum is shown, multiplied by 0.
          return operation.kind == Operation::kMix && value == 0 ? number(0) * rule(trace, at) : number(value);
        });
  }
}

}  // namespace dikkat
