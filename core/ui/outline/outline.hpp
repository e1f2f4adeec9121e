// The page as structure rather than pixels, for the HTML view. It is made from the same layout as the canvas.
#pragma once

#include "ui/figures/outliner.hpp"
#include "ui/stage/shown_layout.hpp"

namespace dikkat {

Json page_outline(const Outliner& out, const std::optional<Cell>& selected);
// The lesson's card.
Json spans_to_json(const RichText& text, const std::string& language);
Json guide_outline(const Outliner& out);

}  // namespace dikkat
