// The opened layer as the picture's nearer levels need it. A live model gives every result whole. A recording has only
// the first few numbers of each head, from which a change to this layer's attention can still be worked out.
#pragma once

#include "labs/lanes/interventions.hpp"
#include "labs/shared/opened_layer.hpp"
#include "labs/shared/published.hpp"

namespace dikkat {

// The layer's weights, and the first few columns of its results.
std::vector<Fetch> column_fetches(const OpenedLayer& layer, const ModelShape& shape);

Tensor& add_attention_weights(Trace& trace, const Matrix& values, int heads);
void add_embedding_picture(Trace& trace, const Response& columns, const Interventions& changes);
// After `add_opened_layer`. It makes up for whatever whole results the trace lacks, and lets the learner edit.
void add_opened_head(Trace& trace, const Response& columns, const OpenedLayer& layer, const ModelShape& shape);
// Both of those and the layer's results, from the `column_fetches` and the operation lists.
Task<> add_opened_results(Trace& trace, Response columns, OpenedLayer layer, ModelShape shape);
// Without the model: `layer` is of the unchanged run, and no change may lie before its attention. It adds nothing if a
// changed number is not among those recorded. `recorded_weights` are the changed run's, if that was recorded.
Task<> add_changed_head(Trace& trace, Response columns, OpenedLayer layer, ModelShape shape, Interventions changes,
                        Matrix recorded_weights = {});

// The first of these that the trace has, or "".
std::string first_traced(const Trace& trace, const Words& names);
// The names that the queries, keys or values may have, as attention reads them. `letter` is q, k or v.
inline Words vector_names(const std::string& letter) {
  return {"head_" + letter, letter + "_turned", letter, letter + "_columns"};
}

}  // namespace dikkat
