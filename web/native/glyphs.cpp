#include "glyphs.hpp"

#include "imports.hpp"
#include "ui/imgui_internals.hpp"

namespace dikkat {
namespace {

imgui::GlyphBitmap draw_in_browser(unsigned character, float em, bool bold, float advance) {
  // The margin leaves room for ink outside the advance, as a combining mark has.
  const int margin = static_cast<int>(em / (advance > 0 ? 6 : 1)) + 1;
  imgui::GlyphBitmap bitmap{.width = static_cast<int>(advance) + 2 * margin,
                            .height = static_cast<int>(em * 1.45F),
                            .left = margin,
                            .baseline = static_cast<int>(em * 1.1F)};
  bitmap.alpha.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
  browser_draw_glyph(character, em, bold, bitmap.alpha.data(), bitmap.width, bitmap.height, bitmap.left,
                     bitmap.baseline);
  return bitmap;
}

}  // namespace

void add_browser_glyphs(bool bold) { imgui::add_glyph_source({browser_measure_glyph, draw_in_browser}, bold); }

}  // namespace dikkat
