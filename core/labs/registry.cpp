#include "labs/registry.hpp"

namespace dikkat {

const std::vector<Lab>& labs() {
  const auto with_layout = [](Lab lab, void (*lay_out)(Layout&)) {
    lab.lay_out = lay_out;
    return lab;
  };
  static const std::vector<Lab> all{
#define DIKKAT_LAB(name) with_layout(name##_lab(), name##_layout),
#include "labs/labs.def"
#undef DIKKAT_LAB
  };
  return all;
}

const Lab& find_lab(std::string_view id) {
  Words ids;
  for (const Lab& lab : labs()) {
    if (lab.id == id) return lab;
    ids.push_back(lab.id);
  }
  throw Refusal("lab", "choice", {{"choices", join(ids, ", ")}, {"got", excerpt(id)}});
}

}  // namespace dikkat
