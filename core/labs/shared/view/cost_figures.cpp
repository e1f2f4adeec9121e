#include "labs/shared/view/cost_figures.hpp"

namespace dikkat {
namespace {

TableSpec labelled_table(const Tensor& tensor) {
  TableSpec table{
      .header = {{"axis." + tensor.row_axis.name + ".name"}}, .rows = tensor.rows(), .row = [&tensor](int row) {
        TableSpec::Row entries{{.message = {"axis." + tensor.row_axis.name + ".label." + tensor.row_axis.label(row)}}};
        for (int i = 0; i < tensor.columns(); ++i) entries.push_back({.cell = Cell{tensor.name, {0, row, i}}});
        return entries;
      }};
  table.width = 220 + 90 * real(tensor.columns());
  for (int i = 0; i < tensor.columns(); ++i) {
    const std::string name = tensor.column_axis.label(i);
    table.header.push_back(tensor.column_axis.translated && i > 0 ? Message{"axis.model.label." + name}
                                                                  : Message{"axis.model.at", {{"at", name}}});
  }
  return table;
}

}  // namespace

void add_cost_figures(Panel& panel) {
  panel.add("cost-table", labelled_table((*panel.trace)["costs"]));
  panel.add("size-table", labelled_table((*panel.trace)["model_sizes"]));
  panel.note("costs").new_row();
}

}  // namespace dikkat
