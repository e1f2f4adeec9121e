// A lab's first screen: one flow from what the learner changes to what changes.
#pragma once

#include "ui/stage/fit.hpp"

namespace dikkat {

// What the stage took, which the rest of the page then leaves out.
struct DrawnStage {
  StageContent content;
  std::vector<const Parameter*> controls;
  float height = 0;
};

// Of the whole card, with its figures as small as they may be.
float least_stage_height(const Context& context, const StageContent& content, float width);

// The card is as tall as the room, or on a phone only as tall as it needs. It grows where nothing fits.
DrawnStage draw_stage(Ui& ui, const Layout& layout, const Focus& focus, std::vector<StageContent> candidates,
                      Point origin, StageRoom room);

// The line under the figures. It says if they are from a recording, and invites a click on a number until one is
// selected. False if the page has no use for it.
bool draw_footnotes(Ui& ui, Rect row);

}  // namespace dikkat
