#include "ui/widgets/scroll_bar.hpp"

namespace dikkat {

void scroll_bar(Ui& ui, const std::string& name, const std::string& part, const Rect& track, float visible, float total,
                float& position) {
  if (visible >= total - 0.01F) return;
  const int axis = track.width() > track.height() ? 0 : 1;
  const float length = track.size()[axis];
  const float thumb = std::min(std::max(24.0F, length * visible / total), length - 1);
  const Hit hit = ui.item(name, part, track, false);
  if (hit.held && ImGui::IsMousePosValid()) {
    position =
        share_within((ui.input.pointer()[axis] - track.min[axis] - thumb / 2) / (length - thumb)) * (total - visible);
    ui.requests.another_pass = ui.requests.another_pass || ImGui::GetIO().MouseDelta != Point();
  }
  Rect bar = inset(track, 3);
  bar.min[axis] = track.min[axis] + (length - thumb) * share_within(position / (total - visible));
  bar.max[axis] = bar.min[axis] + thumb;
  ui.paint.fill(bar, hit.hovered || hit.held ? ui.theme.muted : ui.theme.faint, 2);
  ui.input.grab_touches(track);
}

Point take_scroll(Ui& ui, const Hit& hit, float position, float most) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool can_move = io.MouseWheelH != 0 || (io.MouseWheel > 0 ? position : most - position) > 0.01F;
  return hit.hovered && hit.focused && can_move ? ui.input.take_wheel() : Point();
}

}  // namespace dikkat
