#include "ui/layout.hpp"

#include <algorithm>
#include <array>

#include "format/scene.hpp"
#include "labs/registry.hpp"
#include "ui/outline/sharing.hpp"

namespace dikkat {

namespace {

void keep_shown(Layout& layout, const Params& view) {
  std::set<std::string> kept;
  for (Panel& panel : layout.panels) {
    const bool whole = shows_part(view, "panel." + panel.name);
    std::erase_if(panel.controls, [&](const std::string& name) { return !shows_part(view, "control." + name); });
    std::erase_if(panel.figures, [&](const Figure& figure) {
      const auto* button = std::get_if<ButtonFigure>(&figure.body);
      if (button != nullptr && !button->opens_lab.empty() && !shows_part(view, "header")) return true;
      return !whole && !(shows_part(view, "figure." + figure.name) && kept.insert(figure.name).second);
    });
  }
  std::erase_if(layout.panels,
                [&](const Panel& panel) { return panel.figures.empty() && !shows_part(view, "panel." + panel.name); });
}

// The first figure of the suggested tensor, unless it is a matrix too large to glance at.
void mark_result(Layout& layout) {
  for (Panel& panel : layout.panels) {
    for (Figure& figure : panel.figures) {
      if (!layout.suggestion || figure.tensor() != layout.suggestion->tensor) continue;
      const Tensor& tensor = layout.trace[figure.tensor()];
      figure.is_result =
          !std::holds_alternative<MatrixFigure>(figure.body) || std::max(tensor.rows(), tensor.columns()) <= 8;
      return;
    }
  }
}

}  // namespace

std::string Figure::title(const Messages& text) const {
  if (topic.empty()) return "";
  return text(topic + ".title", facts) + (qualifier.key.empty() ? "" : " · " + text(qualifier));
}

std::string Figure::caption(const Messages& text) const {
  return topic.empty() ? "" : text.optional(topic + ".how", facts);
}

std::string Figure::tensor() const {
  return std::visit(
      [](const auto& kind) -> std::string {
        if constexpr (requires { kind.tensor; }) return kind.tensor;
        if constexpr (requires { kind.series; }) return kind.series.front().tensor;
        if constexpr (requires { kind.vectors; }) return kind.vectors.front().tensor;
        return "";
      },
      body);
}

Figure& Figure::arrow() {
  after_arrow = true;
  return *this;
}

Figure& Figure::new_row() {
  starts_row = true;
  return *this;
}

Figure& Figure::titled(const std::string& new_name, Facts new_facts) {
  name = new_name;
  topic = "figure." + new_name;
  facts = std::move(new_facts);
  return *this;
}

Figure& Panel::add(MatrixFigure matrix) {
  const Tensor& tensor = (*trace)[matrix.tensor];
  const int plane = matrix.plane;
  Figure& figure = add_untitled(std::move(matrix));
  figure.name = tensor.name;
  figure.topic = "value." + tensor.topic;
  figure.facts = tensor.facts;
  figure.facts.emplace_back("shape", std::to_string(tensor.rows()) + " × " + std::to_string(tensor.columns()));
  figure.role = tensor.role;
  if (tensor.planes > 1) figure.qualifier = tensor.plane_axis.place(plane);
  return figure;
}

Figure& Panel::note(std::string key, Facts facts) {
  return add_untitled(NoteFigure{{"note." + std::move(key), std::move(facts)}});
}

Panel& Layout::panel(std::string name, Words controls) {
  return panels.emplace_back(Panel{&trace, std::move(name), std::move(controls)});
}

int Layout::chosen(std::string_view parameter, int count) const {
  return std::clamp(shown.integer(parameter), 1, count) - 1;
}

Layout whole_layout(const Trace& trace, const Params& shown) {
  static constexpr std::array kLayouts{
#define DIKKAT_LAB(name) name##_layout,
#include "labs/labs.def"
#undef DIKKAT_LAB
  };
  Layout layout{trace, shown};
  kLayouts[lab_index(shown.lab())](layout);
  return layout;
}

Layout make_layout(const Trace& trace, const Params& shown, const Params& view) {
  Layout layout = whole_layout(trace, shown);
  if (!view.words("show").empty()) keep_shown(layout, view);
  if (const Words unknown = unknown_parts(trace, view); !unknown.empty())
    layout.panel("unknown-parts").note("unknown-parts", {{"parts", excerpt(join(unknown, ", "), 120)}});
  mark_result(layout);
  if (!shows_part(view, "inspector")) layout.suggestion.reset();
  return layout;
}

}  // namespace dikkat
