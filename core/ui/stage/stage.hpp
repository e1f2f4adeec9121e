// A lab's first screen: one flow from what the learner changes to what changes.
#pragma once

#include "ui/stage/fit.hpp"

namespace dikkat {

// What the stage took, which the rest of the page then leaves out.
struct Staged {
  Staging staging;
  std::vector<const Parameter*> controls;
  float height = 0;
};

// The card is as tall as the room, or on a phone only as tall as it needs. It grows where nothing fits.
Staged draw_stage(Ui& ui, const Layout& layout, const Focus& focus, std::vector<Staging> stagings, Point origin,
                  StageRoom room);

}  // namespace dikkat
