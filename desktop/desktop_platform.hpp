#pragma once

#include "gl/renderer.hpp"
#include "ui/platform.hpp"

namespace dikkat {

class DesktopPlatform : public Platform {
 public:
  DesktopPlatform();

  bool prefers_dark() const override { return dark_; }
  std::string preferred_language() const override;
  bool scrolls_page() const override { return false; }
  TextReply edit_text(const TextRequest& request) override;
  void draw_heatmap(ImDrawList& list, const Heatmap& heatmap) override { renderer.add_heatmap(list, heatmap); }

  Renderer renderer;

 private:
  bool dark_;
  int serial_ = 0;
  bool was_active_ = false;
  std::string text_;
};

}  // namespace dikkat
