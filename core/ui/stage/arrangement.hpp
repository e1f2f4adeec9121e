// Where the nodes of a staging stand, at one width and one stretch.
#pragma once

#include "ui/stage/staging.hpp"

namespace dikkat {

struct Arrangement {
  struct Box {
    Rect rect;
    float stretch = 1;
  };
  std::vector<Box> boxes;  // one for each node
  float width = 0;         // that it was made for
  float height = 0;
  float stretch = 1;

  bool same_as(const Arrangement& other) const;
};

// Nothing if a grid needs more than `width`.
std::optional<Arrangement> arrange(Ui& ui, const Staging& staging, float width, float stretch);

// Between a node's box and what is in it. A note or a button has no box.
Point padding_of(const Ui& ui, const Node& node);

// What is in the box. Returns its height with the padding. `width` is the arrangement's.
float draw_content(Ui& ui, const Node& node, const Arrangement::Box& box, float width, float signed_limit);

}  // namespace dikkat
