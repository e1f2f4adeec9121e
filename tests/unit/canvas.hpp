// The canvas without a screen.
#pragma once

#include "support.hpp"
#include "ui/app.hpp"
#include "ui/imgui_internals.hpp"

namespace dikkat {

class HeadlessPlatform : public Platform {
 public:
  HeadlessPlatform() {
    ImGui::CreateContext();
    load_fonts([](bool bold) { imgui::add_glyph_source({square_advance, blank_glyph}, bold); });
    ImGui::GetIO().DisplaySize = {1366, 768};
  }
  ~HeadlessPlatform() override { ImGui::DestroyContext(); }

  bool prefers_dark() const override { return false; }
  std::string preferred_language() const override { return "en"; }
  bool scrolls_page() const override { return false; }
  TextReply edit_text(const TextRequest& request) override {
    return std::exchange(next_reply, std::nullopt).value_or(TextReply{request.text});
  }
  void draw_heatmap(ImDrawList& /*list*/, const Heatmap& heatmap) override {
    if (!heatmap.picture) heatmaps.push_back(heatmap.samples());
  }

  std::optional<TextReply> next_reply;
  std::vector<Matrix> heatmaps;

 private:
  // Stands in for a Chinese font, whose characters are all one em wide.
  static float square_advance(unsigned /*character*/, float em, bool /*bold*/) { return em; }
  static imgui::GlyphBitmap blank_glyph(unsigned /*character*/, float /*em*/, bool /*bold*/, float /*advance*/) {
    return {.width = 1, .height = 1, .alpha = {0}};
  }
};

inline Point middle_of(App& app, const Words& path) {
  const std::optional<Rect> rect = app.locate(path);
  REQUIRE(rect);
  return rect.value_or(Rect()).center();
}

}  // namespace dikkat
