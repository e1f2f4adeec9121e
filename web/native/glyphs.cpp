#include "glyphs.hpp"

#include "imports.hpp"
#include "ui/draw/fonts.hpp"
#include "ui/draw/geometry.hpp"

namespace dikkat {
namespace {

bool contains_glyph(ImFontAtlas* /*atlas*/, ImFontConfig* /*source*/, ImWchar character) { return character >= ' '; }

bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar character,
                ImFontGlyph* glyph, float* advance_only) {
  if (character < ' ') return false;
  const bool bold = source->FontLoaderFlags != 0;
  const float density = baked->RasterizerDensity;
  const float em = baked->Size / kLinePerEm * density;
  const float advance = browser_measure_glyph(character, em, bold);
  if (advance_only != nullptr) {
    *advance_only = advance / density;
    return true;
  }

  // The margin leaves room for ink outside the advance, as a combining mark has.
  const int margin = static_cast<int>(em / (advance > 0 ? 6 : 1)) + 1;
  const int baseline = static_cast<int>(em * 1.1F);
  const int width = static_cast<int>(advance) + 2 * margin;
  const int height = static_cast<int>(em * 1.45F);
  const ImFontAtlasRectId place = ImFontAtlasPackAddRect(atlas, width, height);
  if (place == ImFontAtlasRectId_Invalid) return false;
  std::vector<unsigned char> alpha(static_cast<std::size_t>(width) * height);
  browser_draw_glyph(character, em, bold, alpha.data(), width, height, margin, baseline);

  glyph->Codepoint = character;
  glyph->AdvanceX = advance / density;
  glyph->X0 = -real(margin) / density;
  glyph->Y0 = std::round(baked->Ascent) - real(baseline) / density;
  glyph->X1 = glyph->X0 + real(width) / density;
  glyph->Y1 = glyph->Y0 + real(height) / density;
  glyph->Visible = true;
  glyph->PackId = place;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, place), alpha.data(),
                                     ImTextureFormat_Alpha8, width);
  return true;
}

}  // namespace

void add_browser_glyphs(bool bold) {
  static ImFontLoader loader;
  loader.Name = "browser";
  loader.FontSrcContainsGlyph = contains_glyph;
  loader.FontBakedLoadGlyph = load_glyph;
  ImFontConfig config;
  config.MergeMode = true;
  config.FontLoader = &loader;
  config.FontLoaderFlags = bold ? 1 : 0;
  ImGui::GetIO().Fonts->AddFont(&config);
}

}  // namespace dikkat
