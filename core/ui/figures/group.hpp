// Figures that stand together, each under its heading.
#pragma once

#include "ui/figures/figures.hpp"

namespace dikkat {

using Group = std::vector<const Figure*>;

Group group_of(const Panel& panel);

// Its signed matrices share one colour scale, which is full at this value. 0 if it has none.
float shared_limit(Ui& ui, const Group& group);

// Of the group in one row, as far as `room` allows.
Extent measure_group(Ui& ui, const Group& group, float room);

struct GroupSlot {
  Point origin;
  float width = 0;
  float room = width;  // that it was measured in
  float signed_limit = 0;
  bool centred = false;
};

// Returns the height.
float draw_group(Ui& ui, const Group& group, const GroupSlot& slot);

}  // namespace dikkat
