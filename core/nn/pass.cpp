#include "nn/pass.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "math/softmax.hpp"

namespace dikkat {

void KvCache::resize(int length, int room) {
  const bool grows = room > capacity;
  capacity = std::max(capacity, room);
  for (auto& [name, rows] : growing) {
    rows.length = length;
    if (!grows) continue;
    const Matrix old = std::exchange(rows.stack, Matrix(capacity, rows.stack.columns()));
    rows.stack.slice_rows(0, length).copy_from(old.slice_rows(0, length));
  }
}

Pass::Pass(Weights weights, PassOptions options)
    : weights_(std::move(weights)), options_(std::move(options)), tape_(options_.gradients, options_.hook != nullptr) {}

Variable Pass::changed(const Variable& result, const TensorChange& change, const Operation& operation,
                       int first_position) {
  // A change to one of these would be lost: nothing reads a norm's statistics again, and the others are not made in
  // every pass over a text.
  constexpr std::array kUnchangeable{Operation::kWeight,  Operation::kMean, Operation::kSpread,
                                     Operation::kRowSize, Operation::kMask, Operation::kCached};
  if (std::ranges::count(kUnchangeable, operation.kind) > 0) throw no_such_tensor(change.tensor);
  changed_.push_back(change.tensor);
  Matrix value = result.value.clone();
  apply_change(value, change, operation, first_position);
  if (result.gradient.empty()) {
    // Attention's stages are one step on the tape. That step stays right when scores are masked, and not otherwise.
    if (operation.kind != Operation::kScores || change.values != Matrix{{-kInfinity}}) tape_.require_no_gradient();
    return {value};
  }
  Matrix untouched(value.rows(), value.columns(), 1);
  apply_change(untouched, {change.tensor, change.slice, {{0}}}, operation, first_position);
  return tape_.overwrite(result, value, untouched);
}

Named Pass::emit(Operation operation, Variable result, int first_position) {
  for (const TensorChange& change : options_.changes) {
    if (change.tensor == operation.name) result = changed(result, change, operation, first_position);
  }
  if (options_.hook) {
    operation.block = block_;
    operation.rows = result.value.rows() / operation.planes;
    operation.columns = result.value.columns();
    const Variable kept = options_.hook(operation, result.value) ? result : Variable();
    records_.push_back({operation, kept.value, kept.gradient});
  }
  return {std::move(result), std::move(operation.name)};
}

void Pass::require_changes_applied() const {
  for (const TensorChange& change : options_.changes) {
    if (std::ranges::count(changed_, change.tensor) == 0) throw no_such_tensor(change.tensor);
  }
}

Named Pass::block(const std::string& name, const std::function<Named()>& body) {
  if (const auto known = options_.known.find(name); known != options_.known.end()) return known->second;
  block_ = name;
  Named output = body();
  block_.clear();
  if (options_.hook) outputs_[name] = output;
  return output;
}

Named Pass::weight(const std::string& name) {
  Variable found = weights_(name);
  if (found.frozen != nullptr) return {std::move(found), name};
  return found.value.empty() ? Named() : emit({name, Operation::kWeight}, std::move(found));
}

Named Pass::constant(const std::string& name, Matrix values) {
  return emit({name, Operation::kConstant}, tape_.leaf(std::move(values)));
}

Named Pass::sinusoid(const std::string& name, const Matrix& table, int sentences, int first, int length) {
  Matrix rows = Matrix::uninitialized(sentences * length, table.columns());
  for (int i = 0; i < sentences; ++i) plane_of(rows, i, length).copy_from(table.slice_rows(first, length));
  return emit({.name = name, .kind = Operation::kSinusoid, .first = first}, tape_.leaf(rows));
}

Named Pass::embed(const std::string& name, const std::string& table, const std::vector<int>& ids) {
  Variable rows = tape_.embed(weight(table), ids);
  return emit({.name = name, .kind = Operation::kEmbed, .inputs = {table}, .ids = ids}, std::move(rows));
}

Named Pass::linear(const std::string& name, const Named& x, const std::string& layer) {
  const std::string& stem = layer.empty() ? name : layer;
  const Named w = weight(stem + "_w");
  const Named bias = weight(stem + "_b");
  Operation operation{name, Operation::kLinear, {x.name, w.name}};
  if (!bias.value.empty()) operation.inputs.push_back(bias.name);
  const Matrix known = options_.known_products ? options_.known_products(name) : Matrix();
  return emit(std::move(operation), tape_.linear(x, w, bias, known));
}

Named Pass::add(const std::string& name, const Named& a, const Named& b) {
  return emit({name, Operation::kAdd, {a.name, b.name}}, tape_.add(a, b));
}

Named Pass::multiply(const std::string& name, const Named& a, const Named& b) {
  return emit({name, Operation::kMultiply, {a.name, b.name}}, tape_.multiply(a, b));
}

Named Pass::blend(const std::string& name, const Named& a, const Named& b, const Named& share) {
  return emit({name, Operation::kBlend, {a.name, b.name, share.name}}, tape_.blend(a, b, share));
}

Named Pass::activate(const std::string& name, const Named& x, Activation activation) {
  return emit({.name = name, .kind = Operation::kActivate, .inputs = {x.name}, .activation = activation},
              tape_.activate(x, activation));
}

Named Pass::norm(const std::string& name, const Named& x, const NormOptions& options, NormStatistics& statistics) {
  const Named gamma = weight(name + "_gamma");
  const Named beta = weight(name + "_beta");
  const bool stored = !statistics.mean.empty();
  Variable result = tape_.norm(x, gamma, beta, options, statistics);
  const auto stage = [&](const char* suffix, Operation::Kind kind, Words inputs, Variable values) {
    return emit({.name = name + suffix,
                 .kind = kind,
                 .inputs = std::move(inputs),
                 .epsilon = options.epsilon,
                 .per_row = options.per_row},
                std::move(values));
  };
  const Named mean = stored ? constant(name + "_mean", statistics.mean)
                            : stage("_mean", Operation::kMean, {x.name}, {statistics.mean});
  const Named spread = stored ? constant(name + "_spread", statistics.spread)
                              : stage("_spread", Operation::kSpread, {x.name, mean.name}, {statistics.spread});
  return stage("_norm", Operation::kNorm, {x.name, mean.name, spread.name, gamma.name, beta.name}, std::move(result));
}

Named Pass::layer_norm(const std::string& name, const Named& x, float epsilon) {
  NormStatistics statistics;
  return norm(name, x, {.per_row = true, .epsilon = epsilon}, statistics);
}

Named Pass::batch_norm(const std::string& name, const Named& x, NormStatistics& statistics) {
  return norm(name, x, {}, statistics);
}

Named Pass::rms_norm(const std::string& name, const Named& x, float epsilon, int head_width) {
  const Named gamma = weight(name + "_gamma");
  const int rows = x.value.rows();
  Matrix sizes;
  Variable result =
      head_width == 0
          ? tape_.rms_norm(x, gamma, epsilon, sizes)
          : tape_.rms_norm(x.with_columns(head_width), gamma, epsilon, sizes).with_columns(x.value.columns());
  const Named size = emit({.name = name + "_spread",
                           .kind = Operation::kRowSize,
                           .inputs = {x.name},
                           .head_width = head_width,
                           .epsilon = epsilon},
                          {head_width == 0 ? sizes : sizes.reshaped(rows, sizes.size() / rows)});
  return emit({.name = name + "_norm",
               .kind = Operation::kRmsNorm,
               .inputs = {x.name, size.name, gamma.name},
               .head_width = head_width},
              std::move(result));
}

Named Pass::rotate(const std::string& name, const Named& x, const Rotation& rotation) {
  return emit({.name = name,
               .kind = Operation::kRotate,
               .inputs = {x.name},
               .head_width = rotation.head_width,
               .first = rotation.first,
               .base = rotation.base,
               .partial = rotation.partial,
               .frequencies = rotation.frequencies,
               .gain = rotation.gain},
              tape_.rotate(x, rotation));
}

Named Pass::per_head(const std::string& name, const Named& x, int heads, int head_width, int first_position) {
  const int group = heads * head_width / x.value.columns();
  return emit({.name = name,
               .kind = Operation::kPerHead,
               .inputs = {x.name},
               .heads = heads,
               .group = group,
               .head_width = head_width},
              tape_.repeat_heads(x, head_width, group), first_position);
}

Named Pass::attention(const std::string& name, const Named& queries, const KeysAndValues& given, int heads,
                      const Visibility& visibility, const Scoring& scoring) {
  const std::string stem = name.empty() ? "" : name + "_";
  const int head_width = queries.value.columns() / heads;
  const auto is_wanted = [&](const char* suffix) {
    return options_.per_head || std::ranges::count(options_.changes, stem + suffix, &TensorChange::tensor) > 0;
  };
  const Named q =
      is_wanted("head_q") ? per_head(stem + "head_q", queries, heads, head_width, options_.first_position) : queries;
  // Keys and values must have one width, so they are widened together. Both start at position 0.
  const KeysAndValues memory = is_wanted("head_k") || is_wanted("head_v")
                                   ? KeysAndValues{per_head(stem + "head_k", given.k, heads, head_width, 0),
                                                   per_head(stem + "head_v", given.v, heads, head_width, 0)}
                                   : given;
  const Matrix allowed = visibility.mask(q.value.rows() / visibility.sentences());
  const int group = q.value.columns() / memory.k.value.columns();
  const auto stage = [&](const char* suffix, Operation::Kind kind, Words inputs, const Matrix& values) {
    return emit({.name = stem + suffix,
                 .kind = kind,
                 .inputs = std::move(inputs),
                 .planes = visibility.sentences() * heads,
                 .heads = heads,
                 .group = group,
                 .head_width = head_width,
                 .scaled = scoring.scaled,
                 .allowed = kind == Operation::kMask || kind == Operation::kSoftmax ? allowed : Matrix()},
                {values});
  };
  // Each stage overwrites the last, unless a hook may have kept that.
  const auto room_after = [&](const Named& last) { return options_.hook ? last.value.clone() : last.value; };

  Named scores = stage("scores", Operation::kScores, {q.name, memory.k.name},
                       batch_scores(q.value, memory.k.value, heads, visibility, scoring.scaled));
  if (!scoring.bias.empty()) {
    const Named bias = stage("position_bias", Operation::kConstant, {}, scoring.bias);
    scores = stage("biased", Operation::kAdd, {scores.name, bias.name}, sum(scores.value, bias.value));
  }
  if (!allowed.empty()) {
    Matrix masked = room_after(scores);
    mask_batch(masked, allowed, heads, visibility);
    scores = stage("masked", Operation::kMask, {scores.name}, masked);
  }
  Matrix shares = room_after(scores);
  softmax_into(shares, shares);
  const Named weights = stage("weights", Operation::kSoftmax, {scores.name}, shares);
  return emit({.name = stem + "context",
               .kind = Operation::kMix,
               .inputs = {weights.name, memory.v.name},
               .heads = heads,
               .group = group},
              tape_.mix(q, memory.k, memory.v, weights.value, heads, visibility, scoring.scaled));
}

Named Pass::interleave(const std::string& name, const std::vector<Named>& parts) {
  Operation operation{name, Operation::kInterleave};
  for (const Named& part : parts) operation.inputs.push_back(part.name);
  return emit(std::move(operation), tape_.interleave({parts.begin(), parts.end()}));
}

Named Pass::extend(const Named& fresh, int sentences) {
  const int capacity = options_.cache->capacity;
  auto& [stack, length] = options_.cache->growing[fresh.name];
  const int added = fresh.value.rows() / sentences;
  if (length + added > capacity) throw std::logic_error("the cache of " + fresh.name + " is full");
  if (stack.empty()) stack = Matrix(sentences * capacity, fresh.value.columns());
  for (int i = 0; i < sentences; ++i)
    stack.slice_rows(i * capacity + length, added).copy_from(plane_of(fresh.value, i, added));
  const int first = std::exchange(length, length + added);
  return emit({.name = fresh.name + "_cached", .kind = Operation::kCached, .inputs = {fresh.name}, .first = first},
              {sentences == 1 ? stack.slice_rows(0, length) : stack});
}

KeysAndValues Pass::extend(const KeysAndValues& fresh, int sentences) {
  if (options_.cache == nullptr) return fresh;
  return {extend(fresh.k, sentences), extend(fresh.v, sentences)};
}

KeysAndValues Pass::once(const std::string& name, const std::function<KeysAndValues()>& make) {
  if (options_.cache == nullptr) return make();
  auto& fixed = options_.cache->fixed;
  const auto found = fixed.find(name);
  return found != fixed.end() ? found->second : fixed.emplace(name, make()).first->second;
}

}  // namespace dikkat
