#include <algorithm>

#include "math/elementwise.hpp"
#include "math/statistics.hpp"
#include "ui/layout.hpp"

namespace dikkat {
namespace {

TableFigure ranked_heads(const Tensor& measure, bool smallest_first) {
  const int count = measure.values.size();
  return {{{"axis.layer.name"}, {"axis.head.name"}, {"table." + measure.name}},
          count,
          [&measure, order = largest(scaled(measure.values, smallest_first ? -1 : 1).flat(), count)](int rank) {
            const Index at{0, order[rank] / measure.columns(), order[rank] % measure.columns()};
            return TableFigure::Row{{.text = std::to_string(at.row + 1)},
                                    {.text = std::to_string(at.column + 1)},
                                    {.cell = Cell{measure.name, at}}};
          }};
}

}  // namespace

void model_layout(Layout& layout) {
  const Trace& trace = layout.trace;
  const Tensor& weights = trace["weights"];
  Panel& heads = layout.panel("heads");
  heads.add("grid", GalleryFigure{"all_weights", trace["entropy"].columns(), "layer", "head"});
  heads.add("lines", LinesFigure{"weights"});
  heads.note("recorded", weights.facts).new_row();

  layout.panel("head").add("weights");

  Panel& ranks = layout.panel("ranks");
  ranks.add("sharpest", ranked_heads(trace["entropy"], true));
  if (const Tensor* previous = trace.find("previous_token")) ranks.add("backward", ranked_heads(*previous, false));
  ranks.note("own").new_row();
  const int row = std::min(1, weights.rows() - 1);
  layout.suggestion = {"weights", {0, row, argmax(weights.values.row(row))}};
}

}  // namespace dikkat
