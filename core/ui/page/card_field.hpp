// A field on the lesson's card.
#pragma once

#include "ui/context/ui.hpp"

namespace dikkat {

// A refusal is written under it, in a paragraph of this width. Returns the y at which it all ends.
float draw_card_field(Ui& ui, Field field, const std::string& placeholder, float width);

}  // namespace dikkat
