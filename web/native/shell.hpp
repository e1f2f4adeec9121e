#pragma once

#include <optional>

#include "browser_models.hpp"
#include "exports/numbers.hpp"
#include "gl/renderer.hpp"
#include "ui/app.hpp"
#include "workspace/imports.hpp"
#include "workspace/marking.hpp"

// Keeps a function in the WebAssembly module, for the page's scripts to call.
#define DIKKAT_EXPORT extern "C" __attribute__((used, visibility("default")))

namespace dikkat {

// The program as a page holds it.
class Shell : public Platform {
 public:
  static Shell& instance();

  bool prefers_dark() const override { return dark; }
  std::string preferred_language() const override { return language; }
  bool scrolls_page() const override { return true; }
  bool is_framed() const override { return framed; }
  Words commands() const override { return {"share", "export", "import", "homework", "text-view"}; }
  void run_command(const std::string& command, const std::string& argument) override;
  TextReply edit_text(const TextRequest& request) override;
  void draw_heatmap(ImDrawList& list, const Heatmap& heatmap) override;

  bool dark = false;
  bool framed = false;
  std::string language;
  BrowserModels models{*this};
  App app{*this};
  std::optional<Import> import;
  std::optional<std::pair<Params, Params>> last_import;  // before it and after it
  std::optional<NumberWriter> numbers;                   // an export under way
  std::optional<Marking> marking;
  Scheduler reviewer;                // computes the steps of a teacher's draft
  std::optional<Renderer> renderer;  // only while the page holds a WebGL context

 private:
  Shell();
};

}  // namespace dikkat
