// The matrix figure: its size, its labels, and the order in which its parts are drawn.
#include <algorithm>

#include "text/numbers.hpp"
#include "ui/figures/matrix/grid.hpp"
#include "ui/figures/scales.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

constexpr int kMostPrintedRows = 16;
constexpr int kMostPrintedColumns = 16;
constexpr float kNarrowestCell = 27;
constexpr float kCellWidth = 44;
constexpr float kWindowSide = 264;
constexpr float kLongestLabel = 84;
constexpr float kNarrowestLegend = 88;
constexpr Font kLabelFont = font::kSmall;

struct Plan {
  bool windowed = false;
  bool turned_labels = false;
  Point cell;  // at its largest
  float margin = 0;
  float side = 0;  // notes to the right of the rows
  float head = 0;
  float width = 0;  // of the frame
};

// Cells grow where a matrix is likely to stand alone: on a phone, and in an embed.
float widest_cell(const Ui& ui) {
  return ui.viewport.width() < 500 || !ui.workspace.view().words("show").empty() ? 74 : 60;
}

bool has_roles(const Grid& grid) {
  return grid.row_axis.role != Role::kPlain && grid.column_axis.labels && grid.row_axis.labels;
}

Plan make_plan(const Ui& ui, const Grid& grid, float room) {
  Plan plan;
  // The dimensions of a vector are left unnumbered.
  const auto named = [](const Axis& axis, int count) { return axis.labels || (count > 1 && axis.name != "feature"); };
  const Tensor* above = grid.figure.aligned_with.empty() ? nullptr : &ui.trace()[grid.figure.aligned_with];
  const Axis& row_axis = above != nullptr ? above->row_axis : grid.row_axis;
  const int rows = above != nullptr ? above->rows() : grid.rows;
  if (named(row_axis, rows))
    plan.margin = label_width(ui, row_axis, rows, kLabelFont.bolder(),
                              std::min(kLongestLabel * (grid.figure.as_table ? 2 : 1), room / 4)) +
                  8;
  if (grid.figure.row_sums) plan.side = 30;
  if (grid.figure.mark_moved) {
    for (const char* key : {"matrix.moved", "matrix.still"})
      plan.side = std::max(plan.side, text_width(ui.text(key), font::kTiny.bolder()) + 7);
  }
  const float labels = named(grid.column_axis, grid.columns)
                           ? label_width(ui, grid.column_axis, grid.columns, kLabelFont.bolder(), kLongestLabel)
                           : 0;
  plan.cell = {std::clamp(labels + 2, kCellWidth, 74.0F), std::min(ui.stretched(ui.narrow() ? 34 : 30, 22), 44.0F)};

  const float free = std::max(room - plan.margin - plan.side, 40.0F);
  const float columns = real(grid.columns);
  const bool exporting = !ui.paint.can_scroll();
  plan.windowed = grid.rows > (exporting ? 64 : kMostPrintedRows) ||
                  (grid.columns > kMostPrintedColumns && !exporting) || columns * kNarrowestCell > free;
  if (plan.windowed) {
    plan.cell.y = 26;
    if (!grid.figure.as_table) plan.cell.x = kCellWidth;
    plan.side = 0;
    plan.width = std::min(std::max(columns * plan.cell.x, 120.0F),
                          std::min(room - plan.margin, grid.figure.as_table ? 1e4F : kWindowSide));
    plan.turned_labels = labels > 0 && !grid.figure.as_table;
  } else {
    plan.width = std::min(columns * plan.cell.x, free);
    plan.turned_labels = labels > plan.width / columns + 2;
  }
  if (labels > 0) plan.head = plan.turned_labels ? std::min(labels, 56.0F) + 8 : 20;
  return plan;
}

Color label_color(const Ui& ui, const Axis& axis) {
  if (axis.role != Role::kPlain) return ui.theme.of(axis.role);
  return axis.labels ? ui.theme.text : ui.theme.muted;
}

// Where labels would collide, only every few are written.
int label_stride(float pitch) { return static_cast<int>(std::ceil(14 / pitch)); }

void draw_labels(Ui& ui, const Grid& grid, const Plan& plan, float margin) {
  const std::optional<Index> shown = shown_in(ui, grid.tensor.name);
  const Offset active = shown && shown->plane == grid.figure.plane ? grid.place(*shown) : Offset(-1, -1);
  const Rect& frame = grid.frame;
  for (int row = grid.first().y; margin > 0 && grid.figure.aligned_with.empty() && row < grid.end().y; ++row) {
    const float y = grid.rect(row, 0).center().y;
    if (grid.hidden(grid.index(row, 0)) || row % label_stride(grid.cell.y) != 0 || y < frame.min.y || y > frame.max.y)
      continue;
    ui.paint.label(box(frame.min.x - margin, y - 10, margin - 7, 20), grid.row_axis.label(row, ui.text),
                   kLabelFont.bolder(row == active.y), label_color(ui, grid.row_axis), Align::kRight);
  }
  for (int column = grid.first().x; plan.head > 0 && column < grid.end().x; ++column) {
    const float x = grid.rect(0, column).center().x;
    const float reach = plan.turned_labels ? 0 : grid.cell.x / 2 - 2;
    const int stride =
        plan.turned_labels ? label_stride(grid.cell.x) : static_cast<int>(std::ceil(plan.cell.x / grid.cell.x - 0.3F));
    if (column % std::max(stride, 1) != 0 || x - reach < frame.min.x - 8 || x + reach > frame.max.x + 8) continue;
    const Font font = kLabelFont.bolder(column == active.x);
    const std::string label = grid.column_axis.label(column, ui.text);
    const Color color = label_color(ui, grid.column_axis);
    if (plan.turned_labels) {
      ui.paint.text({x - font.line() / 2, frame.min.y - 5}, fitted(label, font, plan.head - 8), font, color, true);
    } else {
      const float width = grid.cell.x * real(std::max(stride, 1)) + 2;
      ui.paint.label(box(x - width / 2, frame.min.y - 21, width, 20), label, font, color, Align::kCenter);
    }
  }
}

void draw_row_notes(Ui& ui, const Grid& grid, float width) {
  const Trace* earlier = ui.workspace.trace_before_edit();
  const Tensor* before = earlier != nullptr ? earlier->find(grid.tensor.name) : nullptr;
  const bool comparable =
      before != nullptr && before->values.same_shape(grid.tensor.values) && before->values != grid.tensor.values;
  const Matrix values = grid.tensor.plane(grid.figure.plane);
  for (int row = 0; row < grid.rows && !grid.hidden({0, row, 0}); ++row) {
    const Rect rect = box(grid.frame.max.x + 6, grid.rect(row, 0).min.y, width - 6, grid.cell.y);
    // Where a row has both notes, its sum gives way only while something is being dragged.
    if (grid.figure.row_sums && !(grid.figure.mark_moved && comparable && Input::anything_held())) {
      float total = 0;
      for (const float value : values.row(row)) total += value;
      ui.paint.label(rect, "Σ " + short_text(total), font::kTiny, ui.theme.muted);
    } else if (comparable) {
      const bool moved = values.slice_rows(row, 1) != before->plane(grid.figure.plane).slice_rows(row, 1);
      ui.paint.label(rect, ui.text(moved ? "matrix.moved" : "matrix.still"), font::kTiny.bolder(moved),
                     moved ? ui.theme.accent : ui.theme.muted);
    }
  }
}

// "query ↓ key →"
float draw_axis_roles(Ui& ui, const Grid& grid, Rect rect) {
  for (const Axis* axis : {&grid.row_axis, &grid.column_axis}) {
    const std::string text =
        ui.text(axis->role == Role::kQuery ? "role.query" : "role.key") + (axis == &grid.row_axis ? " ↓" : " →");
    ui.paint.label(cut_left(rect, text_width(text, font::kTiny) + 10), text, font::kTiny, ui.theme.of(axis->role));
  }
  return rect.height();
}

float draw_footer(Ui& ui, const Grid& grid, float top, float limit, bool labelled) {
  const float left = grid.frame.min.x;
  const float width = grid.frame.width();
  float y = top;
  if (labelled && has_roles(grid)) y += draw_axis_roles(ui, grid, box(left + 1, y + 2, width, 16)) + 2;
  if ((grid.tensor.scale == Scale::kUnit && !grid.tensor.whole_numbers) || grid.figure.own_scale) {
    draw_legend(ui, box(left + 1, y, std::clamp(width - 2, kNarrowestLegend, 170.0F), kLegendHeight), grid.scale(),
                limit, grid.tensor.never_negative);
    y += kLegendHeight;
  }
  if (grid.tensor.is_input() && ui.params().given(grid.tensor.parameter)) {
    const Button revert{
        .name = grid.tensor.name, .part = "revert", .label = ui.text("action.revert"), .look = Look::kQuiet};
    if (button(ui, box(left - 8, y, revert.width(), 24), revert)) {
      ui.editor.attempt(grid.tensor.parameter, [&] { ui.workspace.revert(grid.tensor.parameter); });
    }
  }
  // The room is kept, so that the first edit does not push the page about.
  return grid.tensor.is_input() ? y + 20 : y;
}

}  // namespace

Extent measure(Ui& ui, const MatrixFigure& figure, float room) {
  const Grid grid(ui.trace()[figure.tensor], figure);
  const Plan plan = make_plan(ui, grid, room);
  const float width = plan.margin + std::max(plan.width + plan.side, figure.own_scale ? kNarrowestLegend + 2 : 0);
  const float growth = plan.windowed ? 0 : real(grid.columns) * std::max(0.0F, widest_cell(ui) - plan.cell.x);
  return {width, width + growth, plan.margin, plan.windowed ? nullptr : grid.row_axis.labels.get(), plan.head};
}

float draw(Ui& ui, const MatrixFigure& figure, const Slot& slot) {
  Grid grid(ui.trace()[figure.tensor], figure);
  const Tensor& tensor = grid.tensor;
  const Plan plan = make_plan(ui, grid, slot.room);
  const float full_height = real(grid.rows) * plan.cell.y;
  const float spare = slot.width - slot.margin - plan.side;
  const float width =
      plan.windowed ? plan.width : std::min(spare, real(grid.columns) * std::max(plan.cell.x, widest_cell(ui)));
  // A wide picture keeps to its proportions, within reason.
  const float tallest =
      figure.as_table ? kWindowSide : std::clamp(width * share(grid.rows, grid.columns), 130.0F, kWindowSide);
  const float height = plan.windowed ? std::min(full_height, ui.stretched(tallest, 104)) : full_height;
  grid.windowed = plan.windowed;
  grid.frame = box(slot.origin + Point(slot.margin, 0), width, height);
  grid.cell = grid.frame.size() / Point(real(grid.columns), real(grid.rows));

  float limit = 1;
  if (tensor.scale == Scale::kSigned)
    limit = figure.own_scale ? signed_limit(ui, tensor, figure.plane) : slot.signed_limit;
  const Hit hit = ui.item(slot.key, "", grid.frame);
  if (plan.windowed) navigate(ui, grid, slot, hit, plan.cell);

  const std::optional<Cell>& pinned = ui.selection.pinned();
  const std::optional<Index> wanted = ui.locator.wanted_cell(tensor, figure.plane);
  const bool walked = walk(ui, hit, {tensor.name, {figure.plane}}, figure.transposed);
  if (walked && pinned) {
    if (plan.windowed) bring_into_frame(ui, grid, slot, pinned->at);
    ui.reveal(grid.rect(pinned->at));
  } else if (wanted) {
    if (plan.windowed && ui.locator.revealing) bring_into_frame(ui, grid, slot, *wanted);
    ui.found(grid.rect(*wanted));
  }
  if (pinned && pinned->tensor == tensor.name && pinned->at.plane == figure.plane && tensor.contains(pinned->at))
    offer_cell(ui, *pinned, grid.rect(pinned->at));
  if (hit.hovered || hit.tapped) pick(ui, hit, grid.cell_at(ui.input.pointer()));

  if (ui.paint.shows(inset(grid.frame, 0, -plan.head))) {
    draw_labels(ui, grid, plan, slot.margin);
    if (plan.windowed) ui.paint.push_clip(grid.frame);
    draw_cells(ui, grid, limit);
    draw_highlights(ui, grid);
    if (plan.windowed) ui.paint.pop_clip();
    if (plan.side > 0) draw_row_notes(ui, grid, plan.side);
  }
  if (tensor.is_input()) edit_cells(ui, grid, hit, limit);
  ui.focus_ring(hit, inset(grid.frame, -1), 6);
  return draw_footer(ui, grid, grid.frame.max.y + (plan.windowed ? kZoomBarHeight : 2), limit, slot.margin > 0) -
         slot.origin.y;
}

}  // namespace dikkat
