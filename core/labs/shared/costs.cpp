#include "labs/shared/costs.hpp"

#include "scene/rules.hpp"

namespace dikkat {
namespace {

// In the order of CostSizes.
enum SizeRow {
  kLayerCount,
  kVectorWidth,
  kQueryNumbers,
  kKeyNumbers,
  kNeuronCount,
  kMlpMatrices,
  kTableRows,
  kTokenKinds,
  kTokenCount
};

// As large models keep them.
constexpr int kBytesOfNumber = 2;

Axis translated_axis(const char* name, Words labels) {
  Axis axis = labelled_axis(name, std::move(labels));
  axis.translated = true;
  return axis;
}

// Queries and the output, keys and values, and the feed-forward network.
Expr layer_weights(const Trace& /*trace*/, Index at) {
  const auto size = [&](int row) { return term("model_sizes", row, at.column); };
  return size(kVectorWidth) *
         (number(2) * size(kQueryNumbers) + number(2) * size(kKeyNumbers) + size(kMlpMatrices) * size(kNeuronCount)) /
         number(1e6);
}

Expr cost(const Trace& /*trace*/, Index at) {
  const auto size = [&](int row) { return term("model_sizes", row, at.column); };
  const Expr in_layers = size(kLayerCount) * term("layer_weights", 0, at.column) / number(1e3);
  if (at.row == 0) return in_layers + size(kTableRows) * size(kVectorWidth) / number(1e9);
  // Each weight multiplies and adds once. Attention does both for each cached key, and again for each value.
  if (at.row == 1)
    return number(2) * (in_layers + size(kTokenKinds) * size(kVectorWidth) / number(1e9)) +
           number(4) * size(kLayerCount) * size(kTokenCount) * size(kQueryNumbers) / number(1e9);
  return number(2) * size(kLayerCount) * size(kKeyNumbers) * size(kTokenCount) * number(kBytesOfNumber) / number(1e6);
}

}  // namespace

CostSizes cost_sizes_of(const ModelShape& shape, int tokens) {
  const int mlp_matrices = shape.architecture == "gpt2" || shape.architecture == "gpt_neox" ? 2 : 3;
  CostSizes sizes{shape.decoder_layers,
                  shape.width,
                  shape.heads * shape.head_width,
                  shape.key_heads * shape.head_width,
                  shape.hidden,
                  mlp_matrices,
                  shape.rotary ? 0 : shape.positions,
                  shape.vocabulary,
                  tokens};
  // What the layers leave of its weights shows whether one table serves for both input and output.
  const double rows_in_layers =
      sizes.layers * (2.0 * sizes.queries + 2.0 * sizes.keys + 1.0 * mlp_matrices * sizes.neurons);
  const bool has_two_tables =
      shape.parameters / shape.width - rows_in_layers - sizes.table_rows > 1.5 * shape.vocabulary;
  sizes.table_rows += shape.vocabulary * (has_two_tables ? 2 : 1);
  return sizes;
}

void add_costs(Trace& trace, const std::vector<CostSizes>& models, const Axis& names) {
  Matrix sizes(kTokenCount + 1, count_of(models));
  for (int column = 0; column < sizes.columns(); ++column) {
    const auto& [layers, width, queries, keys, neurons, matrices, rows, vocabulary, tokens] = models[column];
    int row = 0;
    for (const int size : {layers, width, queries, keys, neurons, matrices, rows, vocabulary, tokens})
      sizes(row++, column) = static_cast<float>(size);
  }
  trace.add("model_sizes", sizes)
      .over(translated_axis(
                "size", {"layers", "width", "queries", "keys", "neurons", "matrices", "rows", "vocabulary", "tokens"}),
            names)
      .counting()
      .why_no_rule = "inspector.counted";
  add_by_rule(trace, "layer_weights", 1, sizes.columns(), layer_weights).as_list(names).from_zero();
  add_by_rule(trace, "costs", 3, sizes.columns(), cost)
      .over(translated_axis("cost", {"weights", "operations", "cache"}), names)
      .from_zero();
}

}  // namespace dikkat
