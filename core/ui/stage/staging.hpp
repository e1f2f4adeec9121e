// What stands on the stage. It is chosen from the layout and the lesson, and says nothing of pixels.
#pragma once

#include "ui/figures/group.hpp"

namespace dikkat {

// What the lab's opening sentence, or the current step, speaks of.
struct Focus {
  Words cause;  // paths for `locate`
  Words effect;
  Words parts;    // as a Flow names them: those of the two paths, and any others that are spoken of
  Words without;  // figures to leave off
};

// `step` may be null.
Focus focus_of(const Layout& layout, const GuideStep* step);

// The part that a path for `locate` lies in. Empty if the layout has none.
std::string part_at(const Layout& layout, const Words& path);
Group figures_of(const Layout& layout, const std::string& part);

struct Node {
  std::string part;
  Group figures;
  const Parameter* control = nullptr;  // instead of figures
  Offset first;                        // the corners of its span in the grid
  Offset last;
};

struct Staging {
  struct Control {
    const Parameter* parameter = nullptr;
    bool needed = false;  // the others are left out where they do not fit in one row
  };
  std::vector<Control> controls;
  std::vector<Node> nodes;
  std::vector<std::pair<int, int>> wires;  // positions in `nodes`
  bool on_grid = false;                    // else the nodes follow each other as words do

  bool holds(const Figure* figure) const;
};

// From the fullest to the barest, which holds the focus alone.
std::vector<Staging> stagings_for(const Layout& layout, const Focus& focus);
// These parts and no others.
Staging staging_of(const Layout& layout, const Words& parts);
// Every figure, as it is left by `show`.
Staging staging_of_all(const Layout& layout, const std::vector<const Parameter*>& controls);

}  // namespace dikkat
