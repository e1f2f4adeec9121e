// Where a model that the learner brings is shown.
#pragma once

#include "library/catalogue.hpp"
#include "scene/lab.hpp"

namespace dikkat {

struct OwnModel {
  std::string name;
  Use use = Use::kGeneration;
  std::string text;  // one that its tokenizer can read; empty if none is known
};

// The lab that shows a whole model of this use.
const Lab& lab_for(Use use);
// What to set in that lab's scene. A text that the learner has typed there stays.
std::vector<std::pair<std::string, Value>> settings_for(const OwnModel& model, const Params& before);

}  // namespace dikkat
