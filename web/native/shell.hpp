// The program as a page holds it. The other files here define the commands that commands.d.ts lists.
#pragma once

#include <optional>

#include "browser_models.hpp"
#include "commands.hpp"
#include "exports/numbers.hpp"
#include "gl/renderer.hpp"
#include "library/model_library.hpp"
#include "ui/app/app.hpp"
#include "workspace/imports/imports.hpp"
#include "workspace/marking/draft_review.hpp"
#include "workspace/marking/marking.hpp"

namespace dikkat {

class Shell : public Platform {
 public:
  bool prefers_dark() const override { return preferences.dark; }
  std::string preferred_language() const override { return preferences.language; }
  bool scrolls_page() const override { return true; }
  bool is_framed() const override { return preferences.framed; }
  Words commands() const override { return {"share", "export", "import", "teachers", "homework", "text-view"}; }
  ModelLibrary* models() override { return &library; }
  void run_command(const std::string& command, const std::string& argument) override;
  TextReply edit_text(const TextRequest& request) override;
  SharedPicture decoded_picture(const std::string& id, const std::string& address) override;
  void draw_heatmap(ImDrawList& list, const Heatmap& heatmap) override;
  void draw_bands(ImDrawList& list, std::span<const Band> bands) override { Renderer::add_bands(list, bands); }

  struct ImportEdit {
    Params before;
    Params after;
  };

  js::Preferences preferences;
  BrowserModels model_host;
  ModelLibrary library{&model_host};
  App app{*this};
  std::optional<Renderer> renderer;  // only while the page holds a WebGL context
  // Work that takes several commands.
  std::optional<Import> import;
  std::optional<ImportEdit> last_import;
  std::optional<NumberWriter> numbers;
  std::optional<Marking> marking;
  Scheduler reviewer{&library};  // computes the steps of a teacher's draft
  std::optional<SeedTrial> trial;
  std::pair<std::string, SharedPicture> step_picture;  // the latest that was asked for, with its id
};

// The page's only one. It is made, with ImGui's context, by the first command that needs it.
Shell& shell();
inline App& app() { return shell().app; }
inline LearnerSession& session() { return app().session(); }
inline Workspace& workspace() { return app().workspace(); }
// The map's while that is open.
inline Workspace& shown_workspace() { return app().shown_workspace(); }
ImGuiIO& imgui_io();

inline Point point_at(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }
inline js::Box box_of(const Rect& rect) { return {rect.min.x, rect.min.y, rect.width(), rect.height()}; }

}  // namespace dikkat
