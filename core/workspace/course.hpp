// The labs in their chapters, and how far a learner has come.
#pragma once

#include "workspace/workspace.hpp"

namespace dikkat {

struct Progress {
  int solved = 0;
  int exercises = 0;

  bool is_done() const { return solved == exercises && solved > 0; }
};

struct Chapter {
  std::string id;
  std::vector<const Lab*> labs;
};

std::vector<Chapter> chapters();
Progress progress_in(const Workspace& workspace, const Lab& lab);
// The first lab with an exercise left, or the first of all.
const Lab& lab_to_go_on_with(const Workspace& workspace);
// What the map's main button says.
std::string start_label(const Workspace& workspace, std::string_view language);

}  // namespace dikkat
