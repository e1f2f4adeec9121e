#include "models/decoder_state.hpp"

#include <algorithm>

#include "math/similarity.hpp"
#include "models/stage_contributions.hpp"
#include "nn/contributions.hpp"

namespace dikkat {
namespace {

// Tokens go through this many at a time, which bounds the memory in use and the time between pauses.
constexpr int kTokensAtOnce = 64;
// A text of up to this many tokens keeps its products, so that a layer's results and its gradients need none again.
// They take 330 kB for each token in GPT-2.
constexpr int kMostTokensWithProducts = 64;

std::string decoder_prefix(int layer) { return layer == 0 ? kInputPrefix : layer_prefix("decoder", layer); }

int common_start(const std::vector<int>& a, const std::vector<int>& b) {
  return static_cast<int>(std::ranges::mismatch(a, b).in1 - a.begin());
}

// The first position that one stage's changes treat differently, or `none`. It is never past the last token, so that a
// change to a position that the text has not reached is still checked by a pass.
int first_difference(const Changes& a, const Changes& b, int none) {
  const auto [front_a, front_b] = std::ranges::mismatch(a, b);
  const auto [back_a, back_b] =
      std::mismatch(a.rbegin(), std::reverse_iterator(front_a), b.rbegin(), std::reverse_iterator(front_b));
  int first = none;
  for (const auto& differing : {std::span(front_a, back_a.base()), std::span(front_b, back_b.base())}) {
    for (const TensorChange& change : differing) {
      const int position = change.slice.rows.empty() ? 0 : std::ranges::min(change.slice.rows);
      first = std::min(first, std::clamp(position, 0, none - 1));
    }
  }
  return first;
}

}  // namespace

Named Decoder::embed(Pass& pass, std::span<const int> ids, int first) const {
  Named tokens = pass.constant("token_vectors", weights.look_up("tokens", ids));
  if (shape().rotary) return tokens;
  return pass.add("embedded", tokens,
                  pass.constant("position_vectors", weights.look_up("positions", first, count_of(ids))));
}

DecoderState::DecoderState(const Decoder& model) : model_(model), layers_(model.shape().decoder_layers + 1) {}

bool DecoderState::covers(const std::vector<int>& ids) const {
  return std::min(common_start(ids_, ids), count_of(layers_.back().tokens)) == count_of(ids);
}

std::vector<int> DecoderState::tokens_shared_with(const std::vector<int>& ids, const Changes& changes) const {
  std::vector<int> counts;
  int count = common_start(ids_, ids);
  for (const Layer& layer : layers_) {
    const std::string prefix = decoder_prefix(count_of(counts));
    count =
        std::min({count, count_of(layer.tokens),
                  first_difference(changes_under(changes_, prefix), changes_under(changes, prefix), count_of(ids))});
    counts.push_back(count);
  }
  return counts;
}

void DecoderState::release_cut_batches() {
  for (const Layer& layer : layers_) {
    for (const std::shared_ptr<Token>& one : layer.tokens) {
      if (one->batch_end <= count_of(layer.tokens)) continue;
      for (Matrix* row : {&one->stream, &one->context, &one->values}) *row = row->clone();
      for (auto& [name, row] : one->products) row = row.clone();
      one->batch_end = 0;
    }
  }
}

void DecoderState::adopt(const DecoderState& other) {
  const std::vector<int> shared = other.tokens_shared_with(ids_, changes_);
  for (int index = 0; index < count_of(layers_); ++index) {
    Layer& layer = layers_[index];
    const Layer& theirs = other.layers_[index];
    const int own = count_of(layer.tokens);
    if (const int more = shared[index] - own; more > 0) {
      for (const auto& [name, rows] : theirs.cache.growing) {
        Matrix& stack = layer.cache.growing[name].stack;
        if (stack.empty()) stack = Matrix(layer.cache.capacity, rows.stack.columns());
        stack.slice_rows(own, more).copy_from(rows.stack.slice_rows(own, more));
      }
      layer.tokens.insert(layer.tokens.end(), theirs.tokens.begin() + own, theirs.tokens.begin() + shared[index]);
    }
    if (count_of(layer.tokens) == length() && theirs.answer.of.lock() == layer.tokens.back())
      layer.answer = theirs.answer;
  }
}

Matrix DecoderState::rows_of(int layer, Matrix Token::* part, int first, int count) const {
  std::vector<Matrix> rows(count);
  for (int i = 0; i < count; ++i) rows[i] = token(layer, first + i).*part;
  return stack_of(rows);
}

Named DecoderState::run_stage(Pass& pass, int layer, int first, int count) const {
  if (layer == 0) return model_.embed(pass, std::span(ids_).subspan(first, count), first);
  return model_.architecture.layer(pass, pass.constant("stream_in", rows_of(layer - 1, &Token::stream, first, count)),
                                   first);
}

void DecoderState::add_tokens(int layer, int count) {
  const ModelShape& shape = model_.shape();
  auto& [tokens, cache, answer] = layers_[layer];
  const int first = count_of(tokens);
  std::map<std::string, Matrix> results;
  Words products;
  const Hook hook = [&](const Operation& operation, const Matrix& result) {
    const std::string& name = operation.name;
    if (operation.kind == Operation::kLinear) products.push_back(name);
    if (operation.kind == Operation::kLinear || name == "weights" || name == "context" || name == "attended")
      results[name] = result;
    if (name == "head_v") results[name] = result.slice_rows(first, count).clone();
    return false;
  };
  cache.resize(first, cache.capacity);
  const std::string prefix = decoder_prefix(layer);
  Pass pass(model_.weights.under(prefix),
            {.hook = hook, .changes = changes_under(changes_, prefix), .cache = &cache, .first_position = first});
  const Matrix stream = run_stage(pass, layer, first, count).value;
  pass.require_changes_applied();

  for (int i = 0; i < count; ++i) {
    const auto own_row = [i](const Matrix& result) { return result.slice_rows(i, 1); };
    Token made{.stream = own_row(stream), .batch_end = first + count};
    if (layer > 0) {
      made.context = own_row(results.at("context"));
      made.values = own_row(results.at(results.contains("head_v") ? "head_v" : "v"));
      made.attention = results.at("weights")
                           .reshaped(shape.heads, count * (first + count))
                           .slice_columns(i * (first + count), first + i + 1)
                           .clone();
      made.attended_length = row_lengths(results.at("attended").slice_rows(i, 1))(0, 0);
      made.mlp_share = added_shares(results.at("mlp_out").slice_rows(i, 1), made.stream)(0, 0);
    }
    if (length() <= kMostTokensWithProducts) {
      for (const std::string& name : products) made.products[name] = own_row(results.at(name));
    }
    tokens.push_back(std::make_shared<Token>(std::move(made)));
  }
}

Task<> DecoderState::run(std::vector<int> ids, Changes changes, std::vector<const DecoderState*> others) {
  const std::vector<int> kept = tokens_shared_with(ids, changes);
  for (int layer = 0; layer < count_of(layers_); ++layer) layers_[layer].tokens.resize(kept[layer]);
  ids_ = std::move(ids);
  changes_ = std::move(changes);
  for (Layer& layer : layers_)
    layer.cache.resize(count_of(layer.tokens), (length() / kTokensAtOnce + 1) * kTokensAtOnce);
  release_cut_batches();
  for (const DecoderState* other : others) {
    if (other != this) adopt(*other);
  }
  release_cut_batches();

  int missing = 0;
  for (const Layer& layer : layers_) missing += length() - count_of(layer.tokens);
  for (int layer = 0, done = 0; layer < count_of(layers_); ++layer) {
    while (const int count = std::min(kTokensAtOnce, length() - count_of(layers_[layer].tokens))) {
      add_tokens(layer, count);
      co_yield share(done += count, missing);
    }
  }
}

StoredStage DecoderState::stage(int layer) const {
  const KnownProducts products = [this, layer](const std::string& name) {
    std::vector<Matrix> rows;
    for (const std::shared_ptr<Token>& one : layers_[layer].tokens) {
      if (one->products.empty()) return Matrix();
      rows.push_back(one->products.at(name));
    }
    return stack_of(rows);
  };
  const std::string prefix = decoder_prefix(layer);
  return {[this, layer](Pass& pass) { return run_stage(pass, layer, 0, length()); }, model_.weights.under(prefix),
          changes_under(changes_, prefix), products};
}

Matrix DecoderState::attention(int layer, int first) const {
  const int count = length() - first;
  Matrix weights(model_.shape().heads * count, length());
  for (int row = 0; row < weights.rows(); ++row)
    std::ranges::copy(token(layer, first + row % count).attention.row(row / count), weights.row(row).begin());
  return weights;
}

Matrix DecoderState::moved(int layer) {
  const ModelShape& shape = model_.shape();
  const std::vector<std::shared_ptr<Token>>& tokens = layers_[layer].tokens;
  int first = 0;
  while (first < length() && !tokens[first]->moved.empty()) ++first;
  if (const int count = length() - first; count > 0) {
    // A token that comes from another run may have shared values where this run's have a set for each head.
    Matrix values = Matrix::uninitialized(count, shape.heads * shape.head_width);
    for (int i = 0; i < count; ++i) {
      const Matrix& own = tokens[first + i]->values;
      const int group = values.columns() / own.columns();
      for (int head = 0; head < shape.heads; ++head)
        std::copy_n(&own(0, head / group * shape.head_width), shape.head_width, &values(i, head * shape.head_width));
    }
    const Matrix products = head_products(projected_values(values, model_.attention_out(layer), shape.heads));
    for (int i = 0; i < count; ++i) tokens[first + i]->head_products = products.slice_rows(i, 1).clone();
    const Matrix lengths = carried_lengths(
        carrying_weights(attention(layer, first), shape.heads, changes_under(changes_, decoder_prefix(layer)), first),
        rows_of(layer, &Token::head_products, 0, length()), shape.heads);
    for (int i = 0; i < count; ++i) {
      Token& to = *tokens[first + i];
      to.moved = scaled(lengths.slice_rows(i, 1).slice_columns(0, first + i + 1),
                        to.attended_length > 0 ? 1 / to.attended_length : 0);
    }
  }
  Matrix shares(length(), length());
  for (int to = 0; to < length(); ++to) std::ranges::copy(tokens[to]->moved.row(0), shares.row(to).begin());
  return shares;
}

Matrix DecoderState::mlp_share(int layer) const {
  Matrix shares(1, length());
  for (int i = 0; i < length(); ++i) shares(0, i) = token(layer, i).mlp_share;
  return shares;
}

const DecoderState::Answer& DecoderState::answer_from(int first_layer) {
  std::vector<Layer*> missing;
  std::vector<Matrix> streams;
  for (Layer& layer : std::span(layers_).subspan(first_layer)) {
    if (layer.answer.of.lock() == layer.tokens.back()) continue;
    missing.push_back(&layer);
    streams.push_back(layer.tokens.back()->stream);
  }
  const Matrix all = streams.empty() ? Matrix() : model_.output().logits(model_.weights, stack_of(streams));
  for (int i = 0; i < all.rows(); ++i) {
    const Matrix logits = all.slice_rows(i, 1);
    missing[i]->answer = {missing[i]->tokens.back(), LensRow(logits),
                          missing[i] == &layers_.back() ? logits.clone() : Matrix()};
  }
  return layers_.back().answer;
}

std::vector<LensRow> DecoderState::lens() {
  answer_from(1);
  std::vector<LensRow> rows;
  for (const Layer& layer : std::span(layers_).subspan(1)) rows.push_back(layer.answer.row);
  return rows;
}

}  // namespace dikkat
