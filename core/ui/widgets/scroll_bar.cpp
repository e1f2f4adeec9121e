#include "ui/widgets/scroll_bar.hpp"

namespace dikkat {

void scroll_bar(Ui& ui, const std::string& name, const std::string& part, const Rect& track, float visible, float total,
                float& position) {
  if (visible >= total - 0.01F) return;
  const int axis = track.GetWidth() > track.GetHeight() ? 0 : 1;
  const float length = track.GetSize()[axis];
  const float thumb = std::min(std::max(24.0F, length * visible / total), length - 1);
  const Hit hit = ui.item(name, part, track, false);
  if (hit.held && ImGui::IsMousePosValid()) {
    position =
        ImSaturate((Input::pointer()[axis] - track.Min[axis] - thumb / 2) / (length - thumb)) * (total - visible);
    ui.state.another_pass = ui.state.another_pass || ImGui::GetIO().MouseDelta != Point();
  }
  Rect bar = inset(track, 3);
  bar.Min[axis] = track.Min[axis] + (length - thumb) * ImSaturate(position / (total - visible));
  bar.Max[axis] = bar.Min[axis] + thumb;
  ui.paint.fill(bar, hit.hovered || hit.held ? ui.theme.muted : ui.theme.faint, 2);
  ui.state.input.grab_touches(track);
}

Point take_scroll(Ui& ui, const Hit& hit, float position, float most) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool can_move = io.MouseWheelH != 0 || (io.MouseWheel > 0 ? position : most - position) > 0.01F;
  return hit.hovered && hit.focused && can_move ? ui.state.input.take_wheel() : Point();
}

}  // namespace dikkat
