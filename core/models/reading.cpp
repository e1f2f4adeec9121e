#include "models/reading.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

// Tokens go through this many at a time, which bounds the memory in use and the time between pauses.
constexpr int kTokensAtOnce = 64;

}  // namespace

Named LoadedDecoder::embed(Pass& pass, std::span<const int> ids, int first) const {
  Named tokens = pass.constant("token_vectors", weights.look_up("tokens", ids));
  if (!weights.matrices.contains("positions")) return tokens;
  return pass.add("embedded", tokens,
                  pass.constant("position_vectors", weights.look_up("positions", first, count_of(ids))));
}

Matrix LoadedDecoder::logits(const Matrix& streams) const {
  Pass pass(weights.under(""));
  Matrix result = unembedding().multiply(architecture.final_norm(pass, pass.constant("stream", streams)).value);
  if (!all_finite(result)) throw Refusal("model.safetensors", "model-overflow");
  return result;
}

Reading::Reading(const LoadedDecoder& model, Heads silenced)
    : model_(model), silenced_(std::move(silenced)), caches_(model.shape().layers) {}

Reading::Token Reading::blank_token(int id, int position) const {
  const DecoderShape& shape = model_.shape();
  return {id, Matrix(shape.layers + 1, shape.width), Matrix(shape.layers, shape.heads * shape.head_width),
          Matrix(shape.layers, std::min(shape.hidden, kPictureColumns)),
          Matrix(shape.layers * shape.heads, position + 1)};
}

void Reading::silence(int layer, const Operation& operation, Matrix& result) const {
  if (operation.name != "context") return;
  const int width = model_.shape().head_width;
  for (const auto& [its_layer, head] : silenced_) {
    if (its_layer != layer) continue;
    result = result.clone();
    result.slice_columns(head * width, width).fill(0);
  }
}

Matrix Reading::run_layer(int layer, const Matrix& x, std::span<Token> fresh) {
  const int heads = model_.shape().heads;
  const auto keep = [&](const Matrix& result, Matrix Token::* part, int row, int plane = 0) {
    for (int i = 0; i < count_of(fresh); ++i) {
      const std::span<float> place = (fresh[i].*part).row(row);
      std::copy_n(result.row(plane * count_of(fresh) + i).begin(), place.size(), place.begin());
    }
  };
  const Hook hook = [&](const Operation& operation, Matrix& result) {
    silence(layer, operation, result);
    if (operation.name == "context") keep(result, &Token::contexts, layer);
    if (operation.name == "neurons") keep(result, &Token::neurons, layer);
    for (int head = 0; operation.name == "weights" && head < heads; ++head)
      keep(result, &Token::attention, layer * heads + head, head);
    return Fate::kDrop;
  };
  Pass pass(model_.weights.under(layer_prefix(layer)), {.hook = hook, .cache = &caches_[layer]});
  if (layer == 0) keep(x, &Token::streams, 0);
  Matrix out = model_.architecture.layer(pass, pass.constant("stream_in", x), length()).value;
  keep(out, &Token::streams, layer + 1);
  return out;
}

Task Reading::read(std::vector<int> ids) {
  const auto same = std::ranges::mismatch(tokens_, ids, {}, &Token::id);
  if (same.in1 != tokens_.end() || same.in2 != ids.end()) logits_ = lens_ = {};
  tokens_.erase(same.in1, tokens_.end());
  const int known = length();
  const int layers = model_.shape().layers;
  for (KvCache& cache : caches_) cache.resize(known, (count_of(ids) / kTokensAtOnce + 1) * kTokensAtOnce);

  while (length() < count_of(ids)) {
    const std::span<const int> next =
        std::span(ids).subspan(length(), std::min(kTokensAtOnce, count_of(ids) - length()));
    std::vector<Token> fresh;
    for (const int id : next) fresh.push_back(blank_token(id, length() + count_of(fresh)));
    Pass start(model_.weights.under(""));
    Matrix x = model_.embed(start, next, length()).value;
    for (int layer = 0; layer < layers; ++layer) {
      x = run_layer(layer, x, fresh);
      co_yield share((length() - known) * layers + (layer + 1) * count_of(next), (count_of(ids) - known) * layers);
    }
    std::ranges::move(fresh, std::back_inserter(tokens_));
  }
}

Matrix Reading::rows_of(Matrix Token::* part, int row) const {
  Matrix rows = Matrix::uninitialized(length(), (tokens_.front().*part).columns());
  for (int i = 0; i < length(); ++i) std::ranges::copy((tokens_[i].*part).row(row), rows.row(i).begin());
  return rows;
}

Matrix Reading::stream(int layers) const { return rows_of(&Token::streams, layers); }
Matrix Reading::neurons(int layer) const { return rows_of(&Token::neurons, layer); }

KeysAndValues Reading::cached(int layer) const {
  KeysAndValues both;
  for (const auto& [name, rows] : caches_[layer].growing)
    (name == "v" ? both.v : both.k).value = rows.stack.slice_rows(0, length());
  return both;
}

float Reading::attention(int layer, int head, int query, int key) const {
  return tokens_[query].attention(layer * model_.shape().heads + head, key);
}

Matrix Reading::attention(int layer) const {
  const int heads = model_.shape().heads;
  Matrix weights(heads * length(), length());
  for (int row = 0; row < weights.rows(); ++row)
    std::ranges::copy(tokens_[row % length()].attention.row(layer * heads + row / length()), weights.row(row).begin());
  return weights;
}

Matrix Reading::logits() {
  if (logits_.empty()) logits_ = model_.logits(last_streams().slice_rows(model_.shape().layers, 1));
  return logits_;
}

Matrix Reading::lens() {
  const int layers = model_.shape().layers;
  if (lens_.empty()) lens_ = model_.logits(last_streams().slice_rows(1, layers));
  if (logits_.empty()) logits_ = lens_.slice_rows(layers - 1, 1);
  return lens_;
}

}  // namespace dikkat
