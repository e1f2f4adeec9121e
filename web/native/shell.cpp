// Frames, input and the graphics context, as web/core.js calls them.
#include "shell.hpp"

#include <cstdlib>

#include "actions.hpp"
#include "format/json.hpp"
#include "glyphs.hpp"
#include "imports.hpp"
#include "library/model_library.hpp"
#include "reserve.hpp"

namespace dikkat {

Shell::Shell() { model_library().set_host(&models); }

Shell& Shell::instance() {
  static Shell* const shell = [] {
    guard_imgui_allocations();
    ImGui::CreateContext();
    load_fonts(add_browser_glyphs);
    return new Shell;
  }();
  return *shell;
}

TextReply Shell::edit_text(const TextRequest& request) {
  Json json;
  json["serial"] = request.serial;
  json["x"] = request.rect.min.x;
  json["y"] = request.rect.min.y + std::round(app.scroll());
  json["width"] = request.rect.width();
  json["height"] = request.rect.height();
  json["text"] = request.text;
  json["label"] = request.label;
  json["multiline"] = request.multiline;
  json["numeric"] = request.numeric;
  json["invalid"] = request.invalid;
  const std::unique_ptr<char, decltype(&std::free)> answer(browser_edit_text(json.dump().c_str()), std::free);
  if (!answer) throw std::bad_alloc();
  const Json reply = Json::parse(std::string_view(answer.get()));
  return {reply["text"], static_cast<TextReply::State>(reply["state"].get<int>())};
}

void Shell::run_command(const std::string& command, const std::string& argument) {
  browser_run_command(command.c_str(), argument.c_str());
}

void Shell::draw_heatmap(ImDrawList& list, const Heatmap& heatmap) {
  if (renderer) renderer->add_heatmap(list, heatmap);
}

namespace {

Shell& shell() { return Shell::instance(); }

ImGuiIO& io() {
  shell();
  return ImGui::GetIO();
}

// Why the current scene has no results. That may end with a download that is under way.
const Refusal* lack() {
  const Workspace& workspace = shell().app.workspace();
  return workspace.up_to_date() && workspace.trace()->lacking ? &*workspace.trace()->lacking : nullptr;
}

// Tries once more with the reserve, and then answers −1. An exception must not leave the module, whose stack pointer
// would stay where the throw left it. It takes no std::function, since making one may itself need memory.
template <class Work>
int unless_it_fails(const Work& work) {
  keep_reserve();
  for (;;) {
    try {
      return work() ? 1 : 0;
    } catch (const std::exception&) {
      if (!spend_reserve()) return -1;
    }
  }
}

}  // namespace

DIKKAT_EXPORT void dikkat_set_graphics(bool available) {
  shell().renderer.reset();
  if (available) shell().renderer.emplace();
}

// Only the band that starts at `band_top` is rendered. Returns whether the input since the last frame was used.
DIKKAT_EXPORT int dikkat_frame(double seconds, float width, float height, float density, float scroll, float band_top,
                               float band_height) {
  return unless_it_fails([&] {
    io().DisplaySize = {width, height};
    io().DisplayFramebufferScale = {density, density};
    App& app = shell().app;
    app.set_scroll(scroll);
    app.frame(seconds);
    ImGui::GetDrawData()->DisplayPos.y = band_top;
    ImGui::GetDrawData()->DisplaySize.y = band_height;
    if (std::optional<Renderer>& renderer = shell().renderer) renderer->render(app.theme().page);
    return app.input().take_used();
  });
}

DIKKAT_EXPORT int dikkat_advance(double seconds) {
  return unless_it_fails([&] {
    shell().app.advance(seconds);
    return false;
  });
}

// Why the scene could not be computed or drawn, or an empty text. It lasts until the next call.
DIKKAT_EXPORT const char* dikkat_failure() {
  static std::string text;
  const std::optional<Message> failure = shell().app.failure();
  text = failure ? shell().app.messages()(*failure) : "";
  return text.c_str();
}

// The same for a scene that has been laid out without its results.
DIKKAT_EXPORT const char* dikkat_lack() {
  static std::string text;
  text = lack() != nullptr ? shell().app.messages()(lack()->message()) : "";
  return text.c_str();
}

// Whether something that the scene lacks is on its way.
DIKKAT_EXPORT bool dikkat_downloading() { return lack() != nullptr && model_library().shelf().stage == Shelf::kComing; }
DIKKAT_EXPORT bool dikkat_filling_in() {
  return shell().app.workspace().has_wishes() || model_library().shelf().stage == Shelf::kLooking;
}
DIKKAT_EXPORT bool dikkat_waiting() { return shell().app.workspace().scheduler().is_waiting(); }
DIKKAT_EXPORT int dikkat_percent_done() { return percent_done(shell().app.workspace()).value_or(-1); }
DIKKAT_EXPORT int dikkat_solved_count() { return count_of(shell().app.workspace().solved()); }
DIKKAT_EXPORT const void* dikkat_font(bool bold) { return Font{.bold = bold}.face()->Sources[0]->FontData; }
DIKKAT_EXPORT int dikkat_font_size(bool bold) { return Font{.bold = bold}.face()->Sources[0]->FontDataSize; }
DIKKAT_EXPORT bool dikkat_busy() { return shell().app.busy(); }
DIKKAT_EXPORT bool dikkat_computing() { return !shell().app.workspace().up_to_date(); }
DIKKAT_EXPORT bool dikkat_dragging() { return Input::anything_held(); }
DIKKAT_EXPORT bool dikkat_typing() { return shell().app.is_typing(); }
DIKKAT_EXPORT int dikkat_revision() { return shell().app.revision(); }
DIKKAT_EXPORT float dikkat_scroll() { return shell().app.scroll(); }
DIKKAT_EXPORT float dikkat_page_height() { return shell().app.page_height(); }
DIKKAT_EXPORT int dikkat_cursor() { return ImGui::GetMouseCursor(); }
DIKKAT_EXPORT bool dikkat_grabs_touch(float x, float y) { return shell().app.input().grabs_touch({x, y}); }

DIKKAT_EXPORT void dikkat_pointer_move(float x, float y, bool touch) {
  io().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io().AddMousePosEvent(x, y);
}
DIKKAT_EXPORT void dikkat_pointer_leave() { io().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }
DIKKAT_EXPORT void dikkat_pointer_button(bool down) { io().AddMouseButtonEvent(0, down); }
DIKKAT_EXPORT void dikkat_pointer_cancel() { shell().app.cancel_press(); }
DIKKAT_EXPORT void dikkat_wheel(float x, float y) { io().AddMouseWheelEvent(x, y); }

DIKKAT_EXPORT void dikkat_modifiers(bool control, bool shift) {
  io().AddKeyEvent(ImGuiMod_Ctrl, control);
  io().AddKeyEvent(ImGuiMod_Shift, shift);
}

// A browser repeats a held key itself, so each is pressed and released at once and none can stick.
// `index` is a position in web/keyboard.js's list.
DIKKAT_EXPORT void dikkat_key(int index) {
  static constexpr std::array kKeys{ImGuiKey_Tab,       ImGuiKey_Enter,      ImGuiKey_Space,   ImGuiKey_Escape,
                                    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
                                    ImGuiKey_Z,         ImGuiKey_Y,          ImGuiKey_PageUp,  ImGuiKey_PageDown};
  io().AddKeyEvent(kKeys.at(index), true);
  io().AddKeyEvent(kKeys.at(index), false);
}

DIKKAT_EXPORT void dikkat_focus_enter(bool backwards) { shell().app.input().enter(backwards); }
DIKKAT_EXPORT bool dikkat_has_focus_ring() { return shell().app.input().has_ring(); }
DIKKAT_EXPORT void dikkat_focus_leave() { shell().app.input().leave(); }

}  // namespace dikkat
