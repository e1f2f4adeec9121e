#include "exports/exports.hpp"

#include <algorithm>

#include "ui/layout.hpp"

namespace dikkat {

std::vector<Exportable> exportables(const Workspace& workspace, const Messages& text) {
  std::vector<Exportable> found;
  const auto add = [&](Exportable entry) {
    if (std::ranges::count(found, entry.name, &Exportable::name) == 0) found.push_back(std::move(entry));
  };
  for (const Panel& panel : whole_layout(*workspace.trace(), workspace.params()).panels) {
    for (const Figure& figure : panel.figures) {
      if (!figure.topic.empty()) add({figure.name, figure.title(text), figure.tensor()});
    }
  }
  for (const Tensor& tensor : workspace.trace()->tensors()) {
    if (!tensor.values.empty()) add({tensor.name, text("value." + tensor.topic + ".title", tensor.facts), tensor.name});
  }
  return found;
}

std::string export_as(App& app, Platform& platform, std::string_view format, std::string name) {
  Workspace& workspace = app.workspace();
  const Trace& trace = workspace.finish();
  if (format == "pytorch") return to_pytorch(trace);
  const std::vector<Exportable> all = exportables(workspace, app.messages());
  if (name.empty()) name = app.subject();
  const auto found = std::ranges::find(all, name, &Exportable::name);
  const Tensor* tensor = trace.find(name);
  if (tensor == nullptr && found != all.end()) tensor = trace.find(found->tensor);
  if (format == "svg" && found != all.end()) return to_svg(workspace, platform, name, app.language(), app.theme());
  if (format != "svg" && tensor != nullptr) return to_numbers(*tensor, format, app.messages());

  Words names;
  for (const Exportable& entry : all) {
    if (format == "svg" || !entry.tensor.empty()) names.push_back(entry.name);
  }
  throw Refusal("value", "choice", {{"choices", join(names, ", ")}, {"got", excerpt(name)}});
}

}  // namespace dikkat
