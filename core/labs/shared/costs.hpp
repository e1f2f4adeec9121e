// What a decoder-only model costs to keep and to run, worked out from its sizes.
#pragma once

#include "library/model_shape.hpp"
#include "scene/trace.hpp"

namespace dikkat {

struct CostSizes {
  int layers = 0;
  int width = 0;
  int queries = 0;  // the numbers in all heads' queries together
  int keys = 0;
  int neurons = 0;
  int mlp_matrices = 0;  // a gated network has three
  int table_rows = 0;    // of all the tables that are as wide as a token's vector
  int vocabulary = 0;
  int tokens = 0;  // in the conversation
};

CostSizes cost_sizes_of(const ModelShape& shape, int tokens);

// Adds "model_sizes" and "costs", with a column for each model. The costs are the billions of weights in its matrices,
// the billions of operations for one more token, and the megabytes of its KV cache.
void add_costs(Trace& trace, const std::vector<CostSizes>& models, const Axis& names);

}  // namespace dikkat
