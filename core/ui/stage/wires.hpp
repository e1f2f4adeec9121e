#pragma once

#include "ui/stage/arrangement.hpp"

namespace dikkat {

// Each has the colour of the node that it leaves. While the flow is in motion, beads run along them in order.
void draw_wires(Ui& ui, const Staging& staging, const Arrangement& arrangement);

// How many wires lie on the longest way to each node, as a share of the longest of all.
std::vector<float> depths_of(const Staging& staging);

}  // namespace dikkat
