#include "ui/ui.hpp"

namespace dikkat {

Hit Ui::item(const std::string& name, const std::string& part, const Rect& rect, bool focusable) {
  anchor(name, part, rect);
  const Hit hit = state.input.item(name + "/" + part, rect, focusable);
  if (hit.tabbed_to) reveal(rect);
  state.another_pass = state.another_pass || hit.clicked;
  return hit;
}

void Ui::anchor(std::string_view name, std::string_view part, const Rect& rect) {
  if (state.locator.wants(name, part)) found(rect);
}

void Ui::found(const Rect& rect) {
  state.locator.answer(rect);
  if (state.locator.revealing) reveal(rect);
}

void Ui::reveal(const Rect& rect) {
  if (!sticky_shift) return;
  const bool in_view = rect.Min.y >= last_height("top") && rect.Max.y <= viewport.Max.y;
  if (*sticky_shift != 0 && in_view) return;
  state.to_reveal = box(rect.Min - Point(0, *sticky_shift), rect.GetWidth(), rect.GetHeight());
}

void Ui::focus_ring(const Hit& hit, const Rect& rect, float radius) {
  if (hit.ring) paint.outline(inset(rect, -3), theme.accent, radius + 3, 2);
}

bool Ui::set(const std::string& name, const Value& value) {
  return state.editor.attempt(name, [&] { workspace.set(name, value); });
}

Range Ui::steady_range(const std::string& key, const std::function<Range()>& measure) {
  UiState::MeasuredRange& kept = state.ranges[workspace.lab().id + "/" + key];
  const bool stale = kept.trace_revision != workspace.trace_revision();
  const bool held = Input::anything_held() || ImGui::IsMouseReleased(0);
  if (stale && (kept.trace_revision < 0 || !held)) kept = {workspace.trace_revision(), measure()};
  return kept.range;
}

void Ui::report_height(const std::string& key, float height) {
  if (std::abs(std::exchange(state.heights[key], height) - height) > 0.5F) state.another_pass = true;
}

Layer::Layer(Ui& ui, const char* name, const Rect& rect, bool scrolls) : ui_(ui), outer_shift_(ui.sticky_shift) {
  ImGui::SetNextWindowPos(rect.Min);
  ImGui::SetNextWindowSize(ImMax(rect.GetSize(), Point(1, 1)));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  // Shadows and focus rings may reach outside the layer.
  ImGui::PushClipRect(ui.viewport.Min, ui.viewport.Max, false);
  ui.sticky_shift = scrolls ? std::optional(0.0F) : std::nullopt;
}

Layer::~Layer() {
  ImGui::PopClipRect();
  ImGui::End();
  ui_.sticky_shift = outer_shift_;
}

}  // namespace dikkat
