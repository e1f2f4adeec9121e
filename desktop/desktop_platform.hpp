#pragma once

#include "gl/renderer.hpp"
#include "ui/interaction/platform.hpp"

namespace dikkat {

// Makes an ImGui context with the desktop's fonts.
void start_imgui();

class DesktopPlatform : public Platform {
 public:
  explicit DesktopPlatform(ModelLibrary& library) : library_(library) {}

  ModelLibrary* models() override { return &library_; }
  bool prefers_dark() const override { return dark; }
  std::string preferred_language() const override;
  bool scrolls_page() const override { return false; }
  TextReply edit_text(const TextRequest& request) override;
  SharedPicture decoded_picture(const std::string& id, const std::string& address) override;
  void draw_heatmap(ImDrawList& list, const Heatmap& heatmap) override { renderer->add_heatmap(list, heatmap); }
  void draw_bands(ImDrawList& list, std::span<const Band> bands) override { Renderer::add_bands(list, bands); }
  Words commands() const override {
    return {"import",   "save-scene", "save-pytorch", "save-svg", "save-csv",
            "copy-tsv", "copy-numpy", "copy-latex",   "copy-link"};
  }
  void run_command(const std::string& command, const std::string& argument) override { asked = {command, argument}; }

  bool dark = false;
  std::optional<Renderer> renderer;                          // while there is a window
  std::optional<std::pair<std::string, std::string>> asked;  // a command and its argument, for after the frame

 private:
  ModelLibrary& library_;
  int serial_ = 0;
  bool was_active_ = false;
  std::string text_;
  std::pair<std::string, SharedPicture> step_picture_;  // the latest, with its id
};

}  // namespace dikkat
