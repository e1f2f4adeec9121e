#include "desktop_platform.hpp"

#include <imgui_stdlib.h>

#include <cstdio>
#include <cstdlib>

namespace dikkat {
namespace {

// GLFW does not report the system's theme; GNOME and the desktops that follow it keep the choice here.
bool desktop_is_dark() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(
      popen("gsettings get org.gnome.desktop.interface color-scheme 2>/dev/null", "r"), pclose);
  std::array<char, 64> line{};
  return answer && std::fgets(line.data(), line.size(), answer.get()) != nullptr &&
         std::string_view(line.data()).starts_with("'prefer-dark");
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

DesktopPlatform::DesktopPlatform() : dark_(desktop_is_dark()) {}

std::string DesktopPlatform::preferred_language() const {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* locale = std::getenv(name);
    if (locale != nullptr && *locale != '\0') return locale;
  }
  return "";
}

TextReply DesktopPlatform::edit_text(const TextRequest& request) {
  const bool fresh = std::exchange(serial_, request.serial) != request.serial;
  if (fresh) {
    text_ = request.text;
    was_active_ = false;
  }
  style_fields(*request.theme, request.rect.GetHeight());
  ImGui::SetNextWindowPos(request.rect.Min);
  ImGui::SetNextWindowSize(request.rect.GetSize());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Point());
  ImGui::Begin("editor", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PushFont(font::kBody.face(), font::kBody.line());
  ImGui::PushID(request.serial);
  if (!was_active_) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(request.rect.GetWidth());
  if (request.multiline) ImGui::InputTextMultiline("##text", &text_, request.rect.GetSize());
  const bool entered = !request.multiline && ImGui::InputText("##text", &text_, ImGuiInputTextFlags_EnterReturnsTrue);
  const bool active = ImGui::IsItemActive();
  ImGui::PopID();
  ImGui::PopFont();
  ImGui::End();
  ImGui::PopStyleVar();

  TextReply reply{text_};
  if (entered) {
    reply.state = TextReply::State::kEntered;
  } else if (was_active_ && ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    reply.state = TextReply::State::kCancelled;
  } else if (was_active_ && (!active || ImGui::IsKeyPressed(ImGuiKey_Tab))) {
    reply.state = TextReply::State::kLeft;
  }
  was_active_ = active;
  return reply;
}

}  // namespace dikkat
