#include "models/insights.hpp"

#include <numeric>

#include "math/product.hpp"

namespace dikkat {
namespace {

// 1 × width. With its spread held, the final norm is linear, so a change to the stream moves the logit by its dot
// product with this.
Matrix logit_direction(const Reading& reading, const LoadedDecoder& model, int token) {
  Matrix direction = model.unembedding().gather_columns({&token, 1});
  multiply_rows(direction, model.weights.vectors.at("final_gamma"));
  const Hook fold_in = [&](const Operation& operation, Matrix& result) {
    if (operation.kind == Operation::kMean) {
      const std::span<float> numbers = direction.flat();
      direction =
          scaled(direction, 1, -std::reduce(numbers.begin(), numbers.end()) / static_cast<float>(numbers.size()));
    }
    if (operation.name == "final_spread") direction = scaled(direction, 1 / result(0, 0));
    return Fate::kDrop;
  };
  Pass pass(model.weights.under(""), {.hook = fold_in});
  model.architecture.final_norm(pass,
                                pass.constant("stream", reading.last_streams().slice_rows(model.shape().layers, 1)));
  return direction;
}

}  // namespace

Matrix habit(const Reading& reading, const DecoderShape& shape, const std::vector<std::pair<int, int>>& places) {
  Matrix means(shape.layers, shape.heads);
  for (int layer = 0; layer < shape.layers; ++layer) {
    for (int head = 0; head < shape.heads; ++head) {
      for (const auto& [query, key] : places)
        means(layer, head) += reading.attention(layer, head, query, key) / static_cast<float>(places.size());
    }
  }
  return means;
}

Matrix direct_shares(const Reading& reading, const LoadedDecoder& model, int token) {
  const DecoderShape& shape = model.shape();
  const Matrix direction = logit_direction(reading, model, token);
  Matrix shares(shape.layers, shape.heads);
  for (int layer = 0; layer < shape.layers; ++layer) {
    // A row for each head, with the other heads' parts of the context left at zero.
    const Matrix apart(shape.heads, shape.heads * shape.head_width);
    for (int head = 0; head < shape.heads; ++head) {
      const auto own = [&](const Matrix& m, int row) {
        return m.slice_rows(row, 1).slice_columns(head * shape.head_width, shape.head_width);
      };
      own(apart, head).copy_from(own(reading.last_contexts(), layer));
    }
    const Matrix outputs = model.weights.matrices.at(layer_prefix(layer) + "attention_out_w").multiply(apart);
    multiply_into(shares.slice_rows(layer, 1), direction, outputs, Transpose::kSecond);
  }
  return shares;
}

}  // namespace dikkat
