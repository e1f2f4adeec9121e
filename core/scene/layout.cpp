#include "scene/layout.hpp"

#include <algorithm>

#include "scene/lab.hpp"

namespace dikkat {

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

bool Figure::shows(const std::string& tensor_name) const {
  return std::visit(
      [&](const auto& kind) {
        if constexpr (requires { kind.series; })
          return std::ranges::count(kind.series, tensor_name, &Series::tensor) > 0;
        if constexpr (requires { kind.neurons; }) {
          if (tensor_name == kind.embedding || tensor_name == kind.neurons) return true;
        }
        return tensor() == tensor_name;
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

Figure& Panel::add_button(ButtonFigure button) {
  std::string figure_name = button.name;
  Figure& figure = add_untitled(std::move(button));
  figure.name = std::move(figure_name);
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
  Layout layout{trace, shown};
  shown.lab().lay_out(layout);
  return layout;
}

}  // namespace dikkat
