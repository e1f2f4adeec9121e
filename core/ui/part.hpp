// During a drag only the part of the page that it began in takes input, and most others stand still.
#pragma once

#include "ui/ui.hpp"

namespace dikkat {

// A hash of all that a part's picture depends on, beyond the lab, theme, language and viewport.
using Appearance = ImGuiID;

Appearance appearance_of(std::initializer_list<double> numbers, std::string_view text = {});

// Returns the height of what `draw` puts at `top`. Parts may hold parts, and each has a name of its own.
// During a drag elsewhere, `draw` is not called if this pass would not paint the part, nor if it has an `appearance`
// that has not changed: its triangles are then used again. Such a part must paint only through `ui.paint`.
float draw_part(Ui& ui, const std::string& name, float top, const std::function<float()>& draw,
                std::optional<Appearance> appearance = std::nullopt);

}  // namespace dikkat
