#include "exports/figure_numbers.hpp"

#include <algorithm>

#include "text/numbers.hpp"

namespace dikkat {
namespace {

// `parts` are curves, bars or arrows: each a row of a tensor, with a label.
template <class Part>
Tensor gathered_rows(const Trace& trace, const std::vector<Part>& parts, const Messages& text) {
  const Tensor& first = trace[parts.front().tensor];
  if (std::ranges::count(parts, first.name, &Part::tensor) == count_of(parts)) return first;
  const Tensor* longest = &first;
  for (const Part& part : parts) {
    if (trace[part.tensor].columns() > longest->columns()) longest = &trace[part.tensor];
  }
  const Matrix values(count_of(parts), longest->columns(), std::numeric_limits<float>::quiet_NaN());
  Words labels;
  for (const Part& part : parts) {
    const Tensor& tensor = trace[part.tensor];
    std::ranges::copy(tensor.values.row(part.row), values.row(count_of(labels)).begin());
    const std::string own = tensor.row_axis.labels ? tensor.row_axis.label(part.row, text) : tensor.name;
    labels.push_back(part.label.key.empty() ? own : text(part.label));
  }
  return {.name = first.name,
          .values = values,
          .row_axis = labelled_axis("", std::move(labels)),
          .column_axis = longest->column_axis};
}

Tensor plot_numbers(const Trace& trace, const PlotFigure& plot, const Messages& text) {
  Tensor curves = gathered_rows(trace, plot.series, text);
  Words places;
  for (int column = 0; column < curves.columns(); ++column) {
    const bool placed = !plot.x.empty() && column < trace[plot.x].columns();
    places.push_back(placed ? exact_text(trace[plot.x].values(0, column)) : curves.column_axis.label(column, text));
  }
  curves.column_axis = labelled_axis("", std::move(places));
  curves.column_axis.counts = true;
  return curves;
}

Tensor histogram_numbers(const Trace& trace, const HistogramFigure& histogram) {
  Tensor counts = trace[histogram.tensor];
  const Matrix& edges = trace[histogram.tensor + "_edges"].values;
  Words bins;
  for (int bin = 0; bin < counts.columns(); ++bin)
    bins.push_back(short_text(edges(0, bin)) + " … " + short_text(edges(0, bin + 1)));
  counts.column_axis = labelled_axis("", std::move(bins));
  return counts;
}

}  // namespace

Tensor figure_numbers(const Trace& trace, const Figure& figure, const Messages& text) {
  if (const auto* plot = std::get_if<PlotFigure>(&figure.body)) return plot_numbers(trace, *plot, text);
  if (const auto* bars = std::get_if<BarsFigure>(&figure.body)) return gathered_rows(trace, bars->series, text);
  if (const auto* plane = std::get_if<PlaneFigure>(&figure.body)) return gathered_rows(trace, plane->vectors, text);
  if (const auto* histogram = std::get_if<HistogramFigure>(&figure.body)) return histogram_numbers(trace, *histogram);
  return trace[figure.tensor()];
}

}  // namespace dikkat
