#include <algorithm>

#include "text/numbers.hpp"
#include "ui/figures/matrix/grid.hpp"
#include "ui/figures/scales.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

const Parameter& parameter_of(const Ui& ui, const Cell& cell) {
  return ui.params().parameter(ui.trace()[cell.tensor].parameter);
}

void set_cell(Ui& ui, const Cell& cell, double value) {
  const Parameter& parameter = parameter_of(ui, cell);
  const auto allowed = static_cast<float>(std::clamp(value, parameter.low, parameter.high));
  if (allowed == ui.trace()[cell.tensor].at(cell.at) && ui.workspace.up_to_date()) return;
  ui.state.editor.attempt(cell_key(cell), [&] { ui.workspace.set_cell(cell, allowed); });
}

// A drag paints every cell it crosses with the opposite of the first.
void paint_cells(Ui& ui, const Grid& grid, const Hit& hit, const std::optional<Cell>& pinned) {
  const UiState::Grip& grip = ui.state.grip;
  hit.point();
  if (grip.cell && (hit.tapped || hit.dragging)) {
    set_cell(ui,
             hit.dragging && grid.tensor.at(grip.cell->at) != grip.value ? grid.cell_at(Input::pointer()) : *grip.cell,
             1 - grip.value);
  } else if (hit.clicked && !hit.tapped && pinned) {
    set_cell(ui, *pinned, 1 - grid.tensor.at(pinned->at));
  }
}

void drag_cell(Ui& ui, const Cell& cell, float limit) {
  const double per_pixel = limit / 100.0;
  const double moved = Input::pointer().x - Input::pressed_at().x;
  set_cell(ui, cell, round_to(ui.state.grip.value + moved * per_pixel, power_of_ten_below(per_pixel)));
  ui.state.selection.hover(ui.state.selection.pinned().value_or(cell));
}

}  // namespace

std::string cell_key(const Cell& cell) {
  return cell.tensor + " " + std::to_string(cell.at.row) + " " + std::to_string(cell.at.column);
}

void nudge_cell(Ui& ui, const Cell& cell, int steps) {
  const Tensor& tensor = ui.trace()[cell.tensor];
  const double step =
      parameter_of(ui, cell).binary ? 1 : power_of_ten_below(std::max(signed_limit(ui, tensor), 1.0F) / 10.0);
  set_cell(ui, cell, round_to(tensor.at(cell.at) + steps * step, step / 10));
}

std::string cell_field(Ui& ui, const std::string& key, const Cell& cell, const Rect& rect) {
  const Tensor& tensor = ui.trace()[cell.tensor];
  const auto apply = [&](const std::string& text) { ui.workspace.type_cell(cell, text); };
  const std::string label = ui.text("value." + tensor.topic + ".title", tensor.facts);
  std::string shown = ui.state.editor.show({key, rect, exact_text(tensor.at(cell.at)), label, false, true, apply},
                                           ui.platform, ui.theme);
  if (const Message* problem = ui.state.editor.problem(key)) {
    tooltip(ui, rect, ui.text(*problem), ui.theme.danger, ui.theme.ink_on(ui.theme.danger));
  }
  return shown;
}

void edit_cells(Ui& ui, const Grid& grid, const Hit& hit, float limit) {
  UiState& state = ui.state;
  std::optional<Cell> pinned = state.selection.pinned();
  if (pinned && (pinned->tensor != grid.tensor.name || !grid.tensor.contains(pinned->at))) pinned.reset();
  // In a window a drag pans, unless it starts on the pinned cell.
  const Cell under = grid.cell_at(Input::pointer());
  const bool draggable = !grid.windowed || under == pinned;
  if (hit.pressed) {
    state.grip.cell = draggable ? std::optional(under) : std::nullopt;
    state.grip.value = grid.tensor.at(under.at);
  }
  if (ui.params().parameter(grid.tensor.parameter).binary) {
    if (hit.tapped) state.grip.cell = under;
    paint_cells(ui, grid, hit, pinned);
    return;
  }

  if ((hit.hovered && draggable) || (hit.held && state.grip.cell)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (hit.dragging && state.grip.cell && grid.tensor.contains(state.grip.cell->at))
    drag_cell(ui, *state.grip.cell, limit);
  if (!pinned) return;
  if (const auto arrow = hit.focused && ImGui::GetIO().KeyShift ? state.input.arrow() : std::nullopt) {
    nudge_cell(ui, *pinned, arrow->x - arrow->y);
  }
  const std::string key = cell_key(*pinned);
  if (hit.double_tapped || (hit.clicked && !hit.tapped)) state.editor.open(key);
  if (!state.editor.is_open(key) && state.editor.problem(key) == nullptr) return;
  const Point middle = grid.rect(pinned->at).GetCenter();
  const Rect rect = box(ImClamp(middle.x - 48, 4.0F, ui.viewport.Max.x - 100), middle.y - 17, 96, 34);
  const std::string refused = cell_field(ui, key, *pinned, rect);
  ui.paint.fill(rect, ui.theme.card, kControlRadius);
  ui.paint.outline(rect, ui.theme.danger, kControlRadius, 1);
  ui.paint.label(inset(rect, 6, 0), refused, font::kBody, ui.theme.text, Align::kCenter);
}

}  // namespace dikkat
