#include "desktop_platform.hpp"

#include <imgui_stdlib.h>

#include <cstdlib>
#include <filesystem>

#include "base/refusal.hpp"
#include "files/pictures.hpp"
#include "text/base64.hpp"
#include "ui/draw/imgui_internals.hpp"

namespace dikkat {
namespace {

// The Chinese font is too large to compile in, and lies beside the program.
void add_chinese_font(bool /*bold*/) {
  const auto path = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../share/dikkat/cjk.ttf";
  if (!std::filesystem::exists(path)) return;
  ImFontConfig config;
  config.MergeMode = true;
  ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), font::kBody.line(), &config);
}

void style_fields(const Theme& theme, float height) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.FrameRounding = style.ChildRounding = 8;
  style.FrameBorderSize = 2;
  style.FramePadding = {9, std::min(8.0F, (height - font::kBody.line()) / 2)};
  const auto set = [&](ImGuiCol part, Color color) { style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color); };
  set(ImGuiCol_FrameBg, theme.card);
  set(ImGuiCol_Border, theme.accent);
  set(ImGuiCol_Text, theme.text);
  set(ImGuiCol_InputTextCursor, theme.text);
  set(ImGuiCol_TextSelectedBg, faded(theme.accent, 0.3F));
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, theme.faint);
  set(ImGuiCol_NavCursor, 0);
}

}  // namespace

void start_imgui() {
  ImGui::CreateContext();
  load_fonts(add_chinese_font);
}

std::string DesktopPlatform::preferred_language() const {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* locale = std::getenv(name);
    if (locale != nullptr && *locale != '\0') return locale;
  }
  return "";
}

SharedPicture DesktopPlatform::decoded_picture(const std::string& id, const std::string& address) {
  if (step_picture_.first == id) return step_picture_.second;
  step_picture_ = {id, nullptr};
  refusal_from([&] {
    step_picture_.second = read_picture("picture", from_base64(address.substr(address.find(',') + 1)))->picture;
  });
  return step_picture_.second;
}

TextReply DesktopPlatform::edit_text(const TextRequest& request) {
  const bool fresh = std::exchange(serial_, request.serial) != request.serial;
  if (fresh) {
    text_ = request.text;
    was_active_ = false;
  }
  style_fields(*request.theme, request.rect.height());
  ImGui::SetNextWindowPos(request.rect.min);
  ImGui::SetNextWindowSize(request.rect.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Point());
  ImGui::Begin("editor", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove);
  imgui::raise_current_window();
  ImGui::PushFont(font::kBody.face(), font::kBody.line());
  ImGui::PushID(request.serial);
  if (!was_active_) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(request.rect.width());
  if (request.multiline) ImGui::InputTextMultiline("##text", &text_, request.rect.size());
  const bool entered = !request.multiline && ImGui::InputText("##text", &text_, ImGuiInputTextFlags_EnterReturnsTrue);
  const bool active = ImGui::IsItemActive();
  ImGui::PopID();
  ImGui::PopFont();
  ImGui::End();
  ImGui::PopStyleVar();

  const bool turns_page =
      !request.multiline && (ImGui::IsKeyPressed(ImGuiKey_PageUp) || ImGui::IsKeyPressed(ImGuiKey_PageDown));
  TextReply reply{text_};
  if (entered) {
    reply.state = TextReply::State::kEntered;
  } else if (was_active_ && ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    reply.state = TextReply::State::kCancelled;
  } else if (was_active_ && (!active || turns_page || ImGui::IsKeyPressed(ImGuiKey_Tab))) {
    reply.state = TextReply::State::kLeft;
  }
  was_active_ = active;
  return reply;
}

}  // namespace dikkat
