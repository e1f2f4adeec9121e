#include <algorithm>

#include "labs/registry.hpp"
#include "labs/shared/ranked_heads.hpp"
#include "math/statistics.hpp"

namespace dikkat {

void model_layout(Layout& layout) {
  const Trace& trace = layout.trace;
  const Tensor& weights = trace["weights"];
  Panel& heads = layout.panel("heads");
  heads.add("grid", GalleryFigure{"all_weights", trace["entropy"].columns(), "layer", "head"}).detail = "ranks";
  heads.add("lines", LinesFigure{"weights"});
  heads.note("recorded", weights.facts).new_row();

  layout.panel("head").add("weights");

  Panel& ranks = layout.panel("ranks");
  ranks.add("sharpest", ranked_heads(layout, trace["entropy"], true));
  if (const Tensor* previous = trace.find("previous_token"))
    ranks.add("backward", ranked_heads(layout, *previous, false));
  ranks.note("own").new_row();
  for (const Words& row : {Words{"grid", "weights", "lines"}, {"grid", "lines"}}) {
    layout.flows.push_back(
        {.controls = {"kind", "layer", "head"}, .grid = {row}, .wires = {row}, .cause = {"grid"}, .effect = {"lines"}});
  }
  const int row = std::min(1, weights.rows() - 1);
  layout.suggestion = {"weights", {0, row, argmax(weights.values.row(row))}};
}

}  // namespace dikkat
