#pragma once

namespace dikkat {

// Merges a source into the last font added, which has the browser draw whatever that font lacks.
void add_browser_glyphs(bool bold);

}  // namespace dikkat
