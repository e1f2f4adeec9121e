// Zoom and pan for a matrix that is too large to print whole.
#include <algorithm>

#include "text/numbers.hpp"
#include "ui/figures/matrix/grid.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

Point counts(const Grid& grid) { return {real(grid.columns), real(grid.rows)}; }

MatrixView& view_of(Ui& ui, const Slot& slot) { return ui.state.matrix_views[ui.workspace.lab().id + "/" + slot.key]; }

void apply(Grid& grid, MatrixView& view) {
  view.corner = ImClamp(view.corner, Point(), ImMax(Point(), counts(grid) - grid.frame.GetSize() / grid.cell));
  grid.corner = view.corner;
}

// A thumb along the frame's right or bottom edge. `axis` is 0 for x and 1 for y.
void scroll_bar(Ui& ui, const Grid& grid, const Slot& slot, MatrixView& view, int axis) {
  const float length = grid.frame.GetSize()[axis];
  const float total = counts(grid)[axis];
  const float visible = length / grid.cell[axis];
  if (visible >= total - 0.01F) return;
  const Rect& frame = grid.frame;
  const Rect track = axis == 0 ? box(frame.GetBL(), length, 10) : box(frame.GetTR(), 10, length);
  const float thumb = std::max(24.0F, length * visible / total);
  const Hit hit = ui.item(slot.key, axis == 0 ? "scroll-x" : "scroll-y", track, false);
  if (hit.held && ImGui::IsMousePosValid()) {
    view.corner[axis] = (Input::pointer()[axis] - track.Min[axis] - thumb / 2) / (length - thumb) * (total - visible);
  }
  Rect bar = inset(track, 3);
  bar.Min[axis] = track.Min[axis] + (length - thumb) * ImSaturate(view.corner[axis] / (total - visible));
  bar.Max[axis] = bar.Min[axis] + thumb;
  ui.paint.fill(bar, hit.hovered || hit.held ? ui.theme.muted : ui.theme.faint, 2);
  ui.state.input.grab_touches(track);
}

// The number of steps to zoom by.
int zoom_bar(Ui& ui, const Grid& grid, const Slot& slot, int zoom, int deepest) {
  Rect bar = box(grid.frame.GetBL() + Point(0, 9), grid.frame.GetWidth(), kZoomBarHeight - 10);
  int steps = 0;
  if (button(ui, cut_left(bar, 28),
             {.name = slot.key,
              .part = "zoom-out",
              .icon = Icon::kMinus,
              .enabled = zoom > 0,
              .tip = ui.text("action.zoom-out")}))
    --steps;
  cut_left(bar, 4);
  if (button(ui, cut_left(bar, 28),
             {.name = slot.key,
              .part = "zoom-in",
              .icon = Icon::kPlus,
              .enabled = zoom < deepest,
              .tip = ui.text("action.zoom-in")}))
    ++steps;
  cut_left(bar, 8);
  std::string readout = std::to_string(grid.rows) + " × " + std::to_string(grid.columns);
  if (const auto at = shown_in(ui, grid.tensor.name); at && at->plane == grid.figure.plane) {
    const std::string value = significant_text(grid.tensor.at(*at));
    const std::string place = grid.tensor.row_axis.label(at->row) + ", " + grid.tensor.column_axis.label(at->column);
    readout = fitted(place, font::kSmall, bar.GetWidth() - text_width(": " + value, font::kSmall)) + ": " + value;
  }
  ui.paint.label(bar, readout, font::kSmall, ui.theme.muted, Align::kRight);
  return steps;
}

}  // namespace

void navigate(Ui& ui, Grid& grid, const Slot& slot, const Hit& hit, Point largest_cell) {
  MatrixView& view = view_of(ui, slot);
  const MatrixView before = view;
  const Point whole = grid.frame.GetSize() / counts(grid);
  const Point largest = ImMax(whole, largest_cell);
  const int deepest =
      static_cast<int>(std::ceil(std::log2(std::max(largest.x / whole.x, largest.y / whole.y)) - 1e-3F));
  const auto cell_at = [&](int zoom) { return ImMin(whole * std::exp2(real(zoom)), largest); };
  if (view.zoom < 0) view.zoom = grid.figure.as_table ? 32 : 0;
  const int zoom = std::min(view.zoom, deepest);
  grid.cell = cell_at(zoom);

  int steps = zoom_bar(ui, grid, slot, zoom, deepest);
  Point pivot = grid.frame.GetSize() / 2;
  if (const auto at = shown_in(ui, grid.tensor.name)) {
    pivot =
        ImClamp((Point(real(grid.place(*at).x), real(grid.place(*at).y)) + Point(0.5F, 0.5F) - view.corner) * grid.cell,
                Point(), grid.frame.GetSize());
  }
  // The wheel scrolls the page, unless Ctrl is down or the matrix has been clicked and has somewhere to go.
  const ImGuiIO& io = ImGui::GetIO();
  if (hit.hovered && io.KeyCtrl && io.MouseWheel != 0) {
    steps = ui.state.input.take_wheel().y < 0 ? 1 : -1;
    pivot = Input::pointer() - grid.frame.Min;
  } else if (hit.hovered && hit.focused && zoom > 0) {
    const float room_below = real(grid.rows) - view.corner.y - grid.frame.GetHeight() / grid.cell.y;
    if (io.MouseWheelH != 0 || (io.MouseWheel > 0 ? view.corner.y : room_below) > 0.01F)
      view.corner += ui.state.input.take_wheel() / grid.cell;
  }
  if (steps != 0) {
    view.zoom = std::clamp(zoom + steps, 0, deepest);
    view.corner += pivot / grid.cell - pivot / cell_at(view.zoom);
    grid.cell = cell_at(view.zoom);
  }

  if (hit.pressed) ui.state.grip = {.corner = view.corner};
  if (hit.dragging && !ui.state.grip.cell)
    view.corner = ui.state.grip.corner - (Input::pointer() - Input::pressed_at()) / grid.cell;
  if (zoom > 0 && hit.focused) ui.state.input.grab_touches(grid.frame);
  for (const int axis : {0, 1}) scroll_bar(ui, grid, slot, view, axis);
  apply(grid, view);
  if (view.zoom != before.zoom) ui.state.another_pass = true;
}

void bring_into_frame(Ui& ui, Grid& grid, const Slot& slot, Index at) {
  MatrixView& view = view_of(ui, slot);
  const Point place(real(grid.place(at).x), real(grid.place(at).y));
  view.corner = ImMin(place, ImMax(view.corner, place + Point(1, 1) - grid.frame.GetSize() / grid.cell));
  apply(grid, view);
}

}  // namespace dikkat
