#include "ui/layout.hpp"

#include <algorithm>
#include <array>

#include "labs/registry.hpp"

namespace dikkat {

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

Layout make_layout(const Trace& trace, const Params& shown) {
  static constexpr std::array kLayouts{
#define DIKKAT_LAB(name) name##_layout,
#include "labs/labs.def"
#undef DIKKAT_LAB
  };
  Layout layout{trace, shown};
  kLayouts[lab_index(shown.lab())](layout);
  return layout;
}

}  // namespace dikkat
