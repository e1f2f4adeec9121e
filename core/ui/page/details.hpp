// The panels under the stage. Each is a card of figures, folded until it is asked for.
#pragma once

#include "ui/stage/stage.hpp"

namespace dikkat {

// What a panel still has to show. It repeats a computed matrix of the stage, so that its own arithmetic stays whole.
Group rest_of(const Panel& panel, const Staging& staging);

// The panel that shows more of a figure on the stage. Null if there is none.
const Panel* detail_of(const Layout& layout, const Staging& staging, const Figure& figure);
// Unfolds it, and scrolls to it.
void open_detail(Ui& ui, const std::string& panel);
bool has_open_detail(const Ui& ui);

// Returns the height. Without a stage, every panel is open.
float draw_details(Ui& ui, const Layout& layout, const Staged& staged, Point origin, float width);

}  // namespace dikkat
