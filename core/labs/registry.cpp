#include "labs/registry.hpp"

namespace dikkat {

const std::vector<Lab>& labs() {
  static const std::vector<Lab> all{
#define DIKKAT_LAB(name) name##_lab(),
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
