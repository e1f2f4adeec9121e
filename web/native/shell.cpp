#include "shell.hpp"

#include "files/pictures.hpp"
#include "glyphs.hpp"
#include "reserve.hpp"
#include "wire.hpp"

namespace dikkat {
namespace {

TextReply::State state_of(js::TypingState state) {
  switch (state) {
    case js::TypingState::kEntered: return TextReply::State::kEntered;
    case js::TypingState::kLeft: return TextReply::State::kLeft;
    case js::TypingState::kCancelled: return TextReply::State::kCancelled;
    case js::TypingState::kTyping: break;
  }
  return TextReply::State::kTyping;
}

}  // namespace

TextReply Shell::edit_text(const TextRequest& request) {
  js::Box on_page = box_of(request.rect);
  on_page.y += std::round(app.scroll());
  const js::TextReply reply = host::edit_text({.serial = request.serial,
                                               .box = on_page,
                                               .text = request.text,
                                               .label = request.label,
                                               .multiline = request.multiline,
                                               .numeric = request.numeric,
                                               .invalid = request.invalid});
  return {reply.text, state_of(reply.state)};
}

void Shell::run_command(const std::string& command, const std::string& argument) {
  host::run_command(wire::from_text<js::PageCommand>(command), argument);
}

SharedPicture Shell::decoded_picture(const std::string& id, const std::string& address) {
  if (step_picture.first != id) {
    step_picture = {id, nullptr};
    host::decode_picture(id, address);
  }
  return step_picture.second;
}

void commands::set_decoded_picture(std::string_view id, std::string_view bytes) {
  auto& [wanted, picture] = shell().step_picture;
  if (wanted == id) picture = read_picture("picture", std::string(bytes))->picture;
}

void Shell::draw_heatmap(ImDrawList& list, const Heatmap& heatmap) {
  if (renderer) renderer->add_heatmap(list, heatmap);
}

Shell& shell() {
  static Shell* const only = [] {
    guard_imgui_allocations();
    ImGui::CreateContext();
    load_fonts(add_browser_glyphs);
    return new Shell;
  }();
  return *only;
}

ImGuiIO& imgui_io() {
  shell();
  return ImGui::GetIO();
}

}  // namespace dikkat
