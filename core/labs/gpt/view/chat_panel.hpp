#pragma once

#include "ui/figures/layout.hpp"

namespace dikkat {

// What can be done next about a chat: to begin one, to write the answer, or to go on to another turn.
std::vector<ButtonSpec> chat_actions(const Trace& trace);

void add_chat_panel(Layout& layout);

}  // namespace dikkat
