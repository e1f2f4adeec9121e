#include <algorithm>

#include "labs/registry.hpp"
#include "math/elementwise.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

TableFigure ranked_heads(const Layout& layout, const Tensor& measure, bool smallest_first) {
  const int heads = measure.columns();
  const std::vector<int> order = largest(scaled(measure.values, smallest_first ? -1 : 1).flat(), measure.values.size());
  const int shown = layout.chosen("layer", measure.rows()) * heads + layout.chosen("head", heads);
  const auto place = [order, heads](int rank) { return Index{0, order[rank] / heads, order[rank] % heads}; };
  return {.header = {{"axis.layer.name"}, {"axis.head.name"}, {"table." + measure.name}},
          .rows = count_of(order),
          .row =
              [&measure, place](int rank) {
                const Index at = place(rank);
                return TableFigure::Row{{.text = std::to_string(at.row + 1)},
                                        {.text = std::to_string(at.column + 1)},
                                        {.cell = Cell{measure.name, at}}};
              },
          .sets = [place](int rank) -> std::vector<std::pair<std::string, Value>> {
            return {{"layer", place(rank).row + 1.0}, {"head", place(rank).column + 1.0}};
          },
          .chosen = static_cast<int>(std::ranges::find(order, shown) - order.begin())};
}

}  // namespace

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
