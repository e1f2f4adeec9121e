// ImGui's frame can reach its tables, tab bars, menus and window decorations, if only to close one that was left open.
// The canvas has none. The linker takes these definitions in place of ImGui's, and drops all that those would call.
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdlib>

namespace ImGui {

// Called all the same: at the start, and for the hidden window that ImGui opens on every frame.
void Scrollbar(ImGuiAxis /*axis*/) {}
bool CollapseButton(ImGuiID /*id*/, const ImVec2& /*position*/) { return false; }
void TableSettingsAddSettingsHandler() {}
void TableGcCompactSettings() {}

void EndTable() { std::abort(); }
void TableEndRow(ImGuiTable* /*table*/) { std::abort(); }
void EndColumns() { std::abort(); }
void EndTabBar() { std::abort(); }
void EndMenuBar() { std::abort(); }
ImGuiMultiSelectIO* EndMultiSelect() { std::abort(); }
void TreePop() { std::abort(); }
void EndChild() { std::abort(); }
void EndGroup() { std::abort(); }
bool CloseButton(ImGuiID /*id*/, const ImVec2& /*position*/) { std::abort(); }
bool Selectable(const char* /*label*/, bool /*selected*/, ImGuiSelectableFlags /*flags*/, const ImVec2& /*size*/) {
  std::abort();
}

}  // namespace ImGui
