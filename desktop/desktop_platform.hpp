#pragma once

#include "gl/renderer.hpp"
#include "ui/platform.hpp"

namespace dikkat {

// Makes an ImGui context with the desktop's fonts.
void start_imgui();

class DesktopPlatform : public Platform {
 public:
  bool prefers_dark() const override { return dark; }
  std::string preferred_language() const override;
  bool scrolls_page() const override { return false; }
  TextReply edit_text(const TextRequest& request) override;
  void draw_heatmap(ImDrawList& list, const Heatmap& heatmap) override { renderer->add_heatmap(list, heatmap); }
  Words commands() const override {
    return {"import",   "save-scene", "save-pytorch", "save-svg", "save-csv",
            "copy-tsv", "copy-numpy", "copy-latex",   "copy-link"};
  }
  void run_command(const std::string& command, const std::string& argument) override { asked = {command, argument}; }

  bool dark = false;
  std::optional<Renderer> renderer;                          // while there is a window
  std::optional<std::pair<std::string, std::string>> asked;  // a command and its argument, for after the frame

 private:
  int serial_ = 0;
  bool was_active_ = false;
  std::string text_;
};

}  // namespace dikkat
