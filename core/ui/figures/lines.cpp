// Who looks at whom: weighted lines from queries to keys.
#include <algorithm>

#include "math/statistics.hpp"
#include "ui/figures/figures.hpp"

namespace dikkat {
namespace {

constexpr Font kFont{13.2F};
constexpr float kHead = 20;
// With more lines than this, only the selected query keeps all of its own, and the others their strongest.
constexpr int kMostLines = 600;

struct Columns {
  Rect span;  // between the two columns of labels
  int queries = 0;
  int keys = 0;

  Point query(int row) const { return {span.min.x, span.min.y + span.height() * (real(row) + 0.5F) / real(queries)}; }
  Point key(int column) const { return {span.max.x, span.min.y + span.height() * (real(column) + 0.5F) / real(keys)}; }
};

std::string role_of(const Ui& ui, const Axis& axis) {
  return ui.text(axis.role == Role::kQuery ? "role.query" : "role.key");
}

Point label_widths(const Ui& ui, const Tensor& tensor) {
  const auto width = [&](const Axis& axis, int count) {
    return std::max(text_width(role_of(ui, axis), font::kSmall), label_width(ui, axis, count, kFont.bolder(), 84)) + 10;
  };
  return {width(tensor.row_axis, tensor.rows()), width(tensor.column_axis, tensor.columns())};
}

void draw_head(Ui& ui, const LinesFigure& figure, const Columns& columns, int plane, int solo_row) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const Matrix weights = tensor.plane(plane);
  const int heads = figure.plane < 0 ? tensor.planes : 1;
  const Color color = tensor.planes > 1 ? ui.theme.of_series(plane) : ui.theme.accent;
  const bool crowded = weights.size() * heads > kMostLines;
  const float thickest =
      std::clamp(columns.span.height() / real(std::max(columns.queries, columns.keys)) / 3.2F, 2.0F, 9.0F) /
      std::sqrt(real(heads));
  // Overlaid heads run side by side, so that none hides another.
  const Point lane(0, heads > 1 ? (share(plane, heads - 1) - 0.5F) * thickest * std::min(real(heads - 1), 3.0F) : 0);
  const int rows = figure.visible_rows > 0 ? std::min(figure.visible_rows, weights.rows()) : weights.rows();
  const int stride = crowded ? (rows * heads - 1) / 128 + 1 : 1;
  for (int row = 0; row < rows; ++row) {
    if (row % stride != 0 && row != solo_row) continue;
    const int strongest = argmax(weights.row(row));
    const float least = crowded ? weights(row, strongest) * (row == solo_row ? 0.3F : 1) : 0.004F;
    int budget = row == solo_row ? kMostLines / heads : 1;
    for (int column = 0; column < weights.columns(); ++column) {
      const float weight = weights(row, column);
      if (!(weight >= least && weight > 0) || (crowded && budget-- <= 0)) continue;
      const float opacity = solo_row < 0 || row == solo_row ? 0.35F + 0.55F * weight : 0.28F;
      ui.paint.curve(columns.query(row) + lane, columns.key(column) + lane, faded(color, opacity),
                     std::max(1.0F, thickest * weight));
    }
  }
}

void draw_column(Ui& ui, const Axis& axis, int count, const Rect& rect, int active, Align align) {
  const float pitch = rect.height() / real(count);
  const int stride = static_cast<int>(std::ceil(16 / pitch));
  ui.paint.label(box(rect.min.x, rect.min.y - kHead, rect.width(), 18), role_of(ui, axis), font::kSmall,
                 ui.theme.of(axis.role), align);
  for (int i = 0; i < count; ++i) {
    if (i != active && (i % stride != stride / 2 || (active >= 0 && std::abs(i - active) < stride))) continue;
    ui.paint.label(box(rect.min.x, rect.min.y + pitch * (real(i) + 0.5F) - 10, rect.width(), 20), axis.label(i),
                   kFont.bolder(i == active), ui.theme.text, align);
  }
}

float draw_plane_key(Ui& ui, const Tensor& tensor, Point origin, float width) {
  std::vector<Series> heads(tensor.planes);
  for (int head = 0; head < tensor.planes; ++head)
    heads[head] = {.color = head, .label = tensor.plane_axis.place(head)};
  return draw_series_key(ui, heads, origin, width);
}

}  // namespace

Extent measure(Ui& ui, const LinesFigure& figure, float room) {
  const Point labels = label_widths(ui, ui.trace()[figure.tensor]);
  return {.width = std::min(room, labels.x + labels.y + 80), .widest = labels.x + labels.y + 220, .head = kHead};
}

float draw(Ui& ui, const LinesFigure& figure, const Slot& slot) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const Point labels = label_widths(ui, tensor);
  const float words = real(std::max(tensor.rows(), tensor.columns()));
  const float height = ui.stretched(std::min(words * (ui.narrow() ? 34 : 30), 330.0F), std::min(words * 16, 190.0F));
  const Rect whole = box(slot.origin, slot.width, height);
  Rect span = whole;
  const Rect left = cut_left(span, labels.x);
  const Rect right = cut_right(span, labels.y);
  const Columns columns{span, tensor.rows(), tensor.columns()};

  const Hit hit = ui.item(slot.key, "", whole);
  const int plane = std::max(figure.plane, 0);
  if (hit.hovered || hit.tapped) {
    // A query picks the key that it favours, and a key the query that favours it most.
    const float share = (ui.input.pointer().y - span.min.y) / height;
    const Matrix weights = tensor.plane(plane);
    Index at{plane, item_at(share * real(tensor.rows()), tensor.rows()),
             item_at(share * real(tensor.columns()), tensor.columns())};
    if (ui.input.pointer().x < span.center().x) {
      at.column = argmax(weights.row(at.row));
    } else {
      at.row = argmax(weights.slice_columns(at.column, 1).clone().flat());
    }
    pick(ui, hit, {tensor.name, at});
  }
  walk(ui, hit, {tensor.name, {plane}});
  ui.focus_ring(hit, whole, 6);
  if (!ui.paint.shows(inset(whole, 0, -kHead))) return height;

  const Index active = shown_in(ui, tensor.name).value_or(Index{0, -1, -1});
  for (int head = 0; head < tensor.planes; ++head) {
    if (figure.plane < 0 || figure.plane == head) draw_head(ui, figure, columns, head, active.row);
  }
  draw_column(ui, tensor.row_axis, tensor.rows(), {left.min, left.max - Point(8, 0)}, active.row, Align::kLeft);
  draw_column(ui, tensor.column_axis, tensor.columns(), {right.min + Point(8, 0), right.max}, active.column,
              Align::kLeft);
  if (figure.plane >= 0 || tensor.planes == 1) return height;
  return height + draw_plane_key(ui, tensor, whole.bottom_left(), slot.width);
}

}  // namespace dikkat
