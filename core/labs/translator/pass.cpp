#include "labs/translator/pass.hpp"

#include "labs/shared/norm_rules.hpp"
#include "labs/shared/traced_attention.hpp"
#include "scene/rules.hpp"

namespace dikkat {

Variable Pass::weight(const std::string& name, const std::string& topic) {
  Variable variable = model_.weight(weights_, name);
  if (trace_ != nullptr && !variable.value.empty() && trace_->find(name) == nullptr) {
    trace_->add(name, variable.value).about(topic).unpublished();
  }
  return variable;
}

Tensor& Pass::record(const Named& result, const Named& like, const std::string& topic) {
  return trace_->add(result.name, result.value).over((*trace_)[like.name].row_axis).about(topic).unpublished();
}

void Pass::relabel(const Named& result, const std::string& side) {
  if (trace_ != nullptr) (*trace_)[result.name].row_axis = word_axes.at(side);
}

Named Pass::embed(const std::string& side, const std::vector<int>& words, const Matrix& positions, int first_position,
                  int length) {
  const std::string table = side + "_embedding";
  const Named embedded = named(tape_.embed(weight(table, "embedding"), words), side + "_embedded");
  const Matrix offsets = Matrix::uninitialized(embedded.value.rows(), embedded.value.columns());
  for (int row = 0; row < offsets.rows(); row += length)
    offsets.slice_rows(row, length).copy_from(positions.slice_rows(first_position, length));
  const Named places = named(tape_.leaf(offsets), side + "_positions");
  Named input = named(tape_.add(embedded, places), side + "_input");
  if (trace_ == nullptr) return input;

  trace_->add(embedded.name, embedded.value)
      .over(word_axes.at(side))
      .about("embedded")
      .unpublished()
      .made_by([=](const Trace&, Index at) { return term(table, words[at.row], at.column); });
  const Rule nothing = [](const Trace&, Index) { return number(0); };
  record(places, embedded, "position_vectors")
      .made_by(trace_->params().flag("positions") ? rule::sinusoid(offsets.columns()) : nothing);
  record(input, embedded, "positioned").made_by(rule::sum(embedded.name, places.name));
  return input;
}

Named Pass::linear(const std::string& name, const Named& x, const std::string& topic, Role role) {
  const Variable bias = weight(name + "_b", "bias");
  Named out = named(tape_.linear(x, weight(name + "_w", "matrix"), bias), name);
  if (trace_ != nullptr) {
    record(out, x, topic)
        .in_role(role)
        .made_by(rule::product(x.name, name + "_w", bias.value.empty() ? "" : name + "_b"));
  }
  return out;
}

Named Pass::relu(const std::string& name, const Named& x) {
  Named out = named(tape_.activate(x, Activation::kRelu), name);
  if (trace_ != nullptr) {
    record(out, x, "relu").made_by([source = x.name](const Trace&, Index at) {
      return apply(Op::kRelu, term(source, at));
    });
  }
  return out;
}

Named Pass::add_and_norm(const std::string& name, const Named& x, const Named& change) {
  const Named total = named(tape_.add(x, change), name + "_sum");
  NormStatistics statistics;
  Named out =
      named(tape_.layer_norm(total, weight(name + "_gamma", "gamma"), weight(name + "_beta", "beta"), &statistics),
            name + "_norm");
  if (trace_ == nullptr) return out;

  static constexpr NormOptions kOptions{.per_row = true};
  const NormNames names{total.name, prefix_ + name + "_mean", prefix_ + name + "_spread"};
  const Axis& words = record(total, x, "residual").made_by(rule::sum(x.name, change.name)).row_axis;
  trace_->add(names.mean, statistics.mean)
      .as_list(words)
      .about("mean")
      .unpublished()
      .made_by(rule::mean(names, kOptions));
  trace_->add(names.spread, statistics.spread)
      .as_list(words)
      .about("spread")
      .unpublished()
      .made_by(rule::spread(names, kOptions));
  record(out, x, "norm").made_by([name, normalized = rule::normalized(names, kOptions)](const Trace& trace, Index at) {
    return normalized(trace, at) * term(name + "_gamma", 0, at.column) + term(name + "_beta", 0, at.column);
  });
  return out;
}

Named Pass::attention(const std::string& name, const Named& q, const Named& k, const Named& v, int heads,
                      const SentenceBatch& batch) {
  Named context = named(tape_.attention(q, k, v, heads, batch, &last_attention), name + "_context");
  if (trace_ == nullptr) return context;
  const std::string stem = prefix_ + name + "_";
  record_attention(*trace_, {q.name, k.name, v.name, stem, context.name, 3}, last_attention.front(),
                   {.heads = heads, .allowed = batch.mask(0)});
  (*trace_)[context.name].about("context");
  for (const char* stage : {"scores", "weights", "context"}) (*trace_)[stem + stage].unpublished();
  return context;
}

}  // namespace dikkat
