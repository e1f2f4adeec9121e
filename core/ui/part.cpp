#include "ui/part.hpp"

#include "labs/registry.hpp"

namespace dikkat {
namespace {

bool may_skip_parts(const UiState& state) {
  if (!Input::anything_held() || ImGui::IsMouseClicked(0)) return false;
  // A field or menu that is not laid out would close, and Tab or `locate` may reach any part.
  const bool locating = !state.locator.path().empty() && !state.locator.for_guide();
  return !state.editor.is_open() && state.open_menu.empty() && !state.input.has_ring() && !locating;
}

Appearance in_context(const Ui& ui, Appearance own) {
  return appearance_of(
      {static_cast<double>(own), static_cast<double>(ui.state.input.presses()), real(lab_index(ui.workspace.lab())),
       static_cast<double>(ui.theme.page), ui.viewport.Max.x, ui.viewport.Max.y},
      ui.language);
}

}  // namespace

Appearance appearance_of(std::initializer_list<double> numbers, std::string_view text) {
  return ImHashData(numbers.begin(), numbers.size() * sizeof(double), ImHashData(text.data(), text.size()));
}

float draw_part(Ui& ui, const std::string& name, float top, const std::function<float()>& draw,
                std::optional<Appearance> appearance) {
  UiState& state = ui.state;
  UiState::Part& part = state.parts[name];
  const auto draw_anew = [&] {
    const bool held_before = ImGui::GetActiveID() != 0;
    const bool found_before = state.locator.found().has_value();
    part.height = draw();
    if (!held_before && ImGui::GetActiveID() != 0) part.press = state.input.presses();
    part.pointed_at = !found_before && state.locator.found();
  };
  if (!may_skip_parts(state) || part.height == 0 || part.press == state.input.presses()) {
    draw_anew();
  } else if (ui.paint.shows(box(0, top, ui.viewport.Max.x, part.height))) {
    if (appearance && !part.pointed_at) {
      ui.paint.repeat(part.picture, in_context(ui, *appearance), draw_anew);
    } else {
      draw_anew();
    }
  }
  return part.height;
}

}  // namespace dikkat
