#pragma once

#include "ui/ui.hpp"

namespace dikkat {

// A thumb in `track`, which lies along its longer side. `position` runs from 0 to total − visible.
void scroll_bar(Ui& ui, const std::string& name, const std::string& part, const Rect& track, float visible, float total,
                float& position);

// Takes the wheel for something that was clicked and can still move that way; otherwise the page scrolls.
// `position` runs down from 0 to `most`. The result is in pixels.
Point take_scroll(Ui& ui, const Hit& hit, float position, float most);

}  // namespace dikkat
