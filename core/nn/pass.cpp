#include "nn/pass.hpp"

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
    : weights_(std::move(weights)), options_(std::move(options)), tape_(options_.gradients) {}

Named Pass::offer(Operation operation, Variable result) {
  if (!options_.hook) return {std::move(result), std::move(operation.name)};
  operation.block = block_;
  operation.rows = result.value.rows() / operation.planes;
  operation.columns = result.value.columns();
  const Matrix computed = result.value;
  const Fate fate = options_.hook(operation, result.value);
  // A norm's statistics are by-products, which nothing reads again.
  const bool replaceable = !tape_.recording() && operation.kind != Operation::kMean &&
                           operation.kind != Operation::kSpread && operation.kind != Operation::kRowSize;
  if (!result.value.same_shape(computed) || (result.value.data() != computed.data() && !replaceable))
    throw std::logic_error(operation.name + " cannot be replaced in this way");
  records_.push_back({operation, fate == Fate::kKeep ? result.value : Matrix()});
  return {std::move(result), std::move(operation.name)};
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
  return found.value.empty() ? Named() : offer({name, Operation::kWeight}, std::move(found));
}

Named Pass::constant(const std::string& name, Matrix values) {
  return offer({name, Operation::kConstant}, tape_.leaf(std::move(values)));
}

Named Pass::sinusoid(const std::string& name, const Matrix& table, int sentences, int first, int length) {
  const Matrix rows = Matrix::uninitialized(sentences * length, table.columns());
  for (int i = 0; i < sentences; ++i) plane_of(rows, i, length).copy_from(table.slice_rows(first, length));
  return offer({.name = name, .kind = Operation::kSinusoid, .first = first}, tape_.leaf(rows));
}

Named Pass::embed(const std::string& name, const std::string& table, const std::vector<int>& words) {
  Variable rows = tape_.embed(weight(table), words);
  return offer({.name = name, .kind = Operation::kEmbed, .inputs = {table}, .words = words}, std::move(rows));
}

Named Pass::linear(const std::string& name, const Named& x, const std::string& layer) {
  const std::string& stem = layer.empty() ? name : layer;
  const Named w = weight(stem + "_w");
  const Named bias = weight(stem + "_b");
  Operation operation{name, Operation::kLinear, {x.name, w.name}};
  if (!bias.value.empty()) operation.inputs.push_back(bias.name);
  return offer(std::move(operation), tape_.linear(x, w, bias));
}

Named Pass::add(const std::string& name, const Named& a, const Named& b) {
  return offer({name, Operation::kAdd, {a.name, b.name}}, tape_.add(a, b));
}

Named Pass::multiply(const std::string& name, const Named& a, const Named& b) {
  return offer({name, Operation::kMultiply, {a.name, b.name}}, tape_.multiply(a, b));
}

Named Pass::blend(const std::string& name, const Named& a, const Named& b, const Named& share) {
  return offer({name, Operation::kBlend, {a.name, b.name, share.name}}, tape_.blend(a, b, share));
}

Named Pass::activate(const std::string& name, const Named& x, Activation activation) {
  return offer({.name = name, .kind = Operation::kActivate, .inputs = {x.name}, .activation = activation},
               tape_.activate(x, activation));
}

Named Pass::norm(const std::string& name, const Named& x, const NormOptions& options, NormStatistics& statistics) {
  const Named gamma = weight(name + "_gamma");
  const Named beta = weight(name + "_beta");
  const bool stored = !statistics.mean.empty();
  Variable result = tape_.norm(x, gamma, beta, options, statistics);
  const auto stage = [&](const char* suffix, Operation::Kind kind, Words inputs, Variable values) {
    return offer({.name = name + suffix,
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

Named Pass::rms_norm(const std::string& name, const Named& x, float epsilon) {
  const Named gamma = weight(name + "_gamma");
  Matrix sizes;
  Variable result = tape_.rms_norm(x, gamma, epsilon, sizes);
  const Named size =
      offer({.name = name + "_spread", .kind = Operation::kRowSize, .inputs = {x.name}, .epsilon = epsilon}, {sizes});
  return offer({name + "_norm", Operation::kRmsNorm, {x.name, size.name, gamma.name}}, std::move(result));
}

Named Pass::rotate(const std::string& name, const Named& x, const Rotation& rotation) {
  return offer({.name = name,
                .kind = Operation::kRotate,
                .inputs = {x.name},
                .head_width = rotation.head_width,
                .first = rotation.first,
                .base = rotation.base},
               tape_.rotate(x, rotation));
}

Named Pass::attention(const std::string& name, const Named& q, const KeysAndValues& memory, int heads,
                      const Visibility& visibility, const Scoring& scoring) {
  if (!scoring.scaled || !scoring.bias.empty()) tape_.require_no_gradient();
  const Matrix allowed = visibility.mask(q.value.rows() / visibility.sentences());
  const std::string stem = name.empty() ? "" : name + "_";
  const int group = q.value.columns() / memory.k.value.columns();
  const auto stage = [&](const char* suffix, Operation::Kind kind, Words inputs, const Matrix& values) {
    return offer({.name = stem + suffix,
                  .kind = kind,
                  .inputs = std::move(inputs),
                  .planes = visibility.sentences() * heads,
                  .heads = heads,
                  .group = group,
                  .head_width = q.value.columns() / heads,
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
    const Matrix masked = room_after(scores);
    mask_batch(masked, allowed, heads, visibility);
    scores = stage("masked", Operation::kMask, {scores.name}, masked);
  }
  const Matrix shares = room_after(scores);
  softmax_into(shares, shares);
  const Named weights = stage("weights", Operation::kSoftmax, {scores.name}, shares);
  return offer({.name = stem + "context",
                .kind = Operation::kMix,
                .inputs = {weights.name, memory.v.name},
                .heads = heads,
                .group = group},
               tape_.mix(q, memory.k, memory.v, weights.value, heads, visibility));
}

Named Pass::interleave(const std::string& name, const std::vector<Named>& parts) {
  Operation operation{name, Operation::kInterleave};
  for (const Named& part : parts) operation.inputs.push_back(part.name);
  return offer(std::move(operation), tape_.interleave({parts.begin(), parts.end()}));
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
  return offer({.name = fresh.name + "_cached", .kind = Operation::kCached, .inputs = {fresh.name}, .first = first},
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
