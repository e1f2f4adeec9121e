// Where on a plane a network says one class and where the other, with the points that it learns from.
#include "ui/figures/figures.hpp"

namespace dikkat {
namespace {

constexpr int kFineness = 4;
// The colours stop short of full, so that the points stand out.
constexpr float kPaleness = 1.9F;

// From −1 to 1, with straight lines between the grid's numbers.
Matrix smoothed(const Matrix& chances) {
  const int last = chances.rows() - 1;
  const Matrix fine(last * kFineness, last * kFineness);
  const auto within_cell = [](int i) { return (real(i % kFineness) + 0.5F) / kFineness; };
  for (int row = 0; row < fine.rows(); ++row) {
    for (int column = 0; column < fine.columns(); ++column) {
      const int left = column / kFineness;
      const auto across = [&](int y) { return part_way(chances(y, left), chances(y, left + 1), within_cell(column)); };
      fine(row, column) = 2 * part_way(across(row / kFineness), across(row / kFineness + 1), within_cell(row)) - 1;
    }
  }
  return fine;
}

// Class 0 is a square and class 1 a disc, so that colour is not all that tells them apart.
void draw_class_mark(Ui& ui, Point middle, float size, bool is_one, bool hollow) {
  const Color color = ui.theme.of_series(is_one ? 1 : 2);
  const Rect rect = around(middle, is_one ? size : size * 0.9F);
  hollow ? ui.paint.outline(rect, color, is_one ? size : 0, 1.3F) : ui.paint.fill(rect, color, is_one ? size : 0);
}

void draw_points(Ui& ui, const FieldFigure& figure, const Rect& area) {
  for (const bool hollow : {false, true}) {
    const Tensor* points = ui.trace().find(hollow ? figure.hollow_points : figure.points);
    for (int i = 0; points != nullptr && i < points->rows(); ++i) {
      const Point place = Point(points->values(i, 0), -points->values(i, 1)) / (2 * figure.reach);
      const float size = within(area.width() / (points->rows() > 150 ? 100.0F : 60.0F), 1.6F, 4.0F);
      draw_class_mark(ui, area.center() + place * area.width(), size, points->values(i, 2) > 0, hollow);
    }
  }
}

void take_stroke(Ui& ui, const FieldFigure& figure, const Hit& hit, const Rect& area) {
  hit.point();
  ui.input.grab_touches(area);
  if (!hit.dragging && !hit.tapped) return;
  std::vector<Point> trail = ui.input.trail();
  trail.insert(trail.begin(), ui.input.pressed_at());
  trail.push_back(ui.input.pointer());
  std::erase_if(trail, [&](Point point) { return !area.contains(point); });
  const Matrix places(count_of(trail), 2);
  for (int i = 0; i < places.rows(); ++i) {
    const Point place = (trail[i] - area.center()) * (2 * figure.reach / area.width());
    places(i, 0) = place.x;
    places(i, 1) = -place.y;
  }
  ui.editor.attempt("points", [&] { ui.workspace.set_all(figure.drawn(ui.params(), places)); });
}

void explain_field(Ui& ui, const Tensor& tensor, const Hit& hit, const Rect& area) {
  const float pitch = area.width() / real(tensor.rows() - 1);
  const Point nearest = (ui.input.pointer() - area.min) / pitch + Point(0.5F, 0.5F);
  pick(ui, hit, {tensor.name, {0, item_at(nearest.y, tensor.rows()), item_at(nearest.x, tensor.columns())}});
  const auto rect_of = [&](Index at) { return around(area.min + Point(real(at.column), real(at.row)) * pitch, 6); };
  if (const auto at = shown_in(ui, tensor.name)) {
    offer_cell(ui, {tensor.name, *at}, rect_of(*at));
    ui.paint.ring(rect_of(*at).center(), 6, ui.theme.text, 2);
  }
  if (const auto at = ui.locator.wanted_cell(tensor, 0)) ui.found(rect_of(*at));
}

float draw_class_key(Ui& ui, Point origin, float width) {
  Rect row = box(origin + Point(0, 3), width, 16);
  for (const bool is_one : {false, true}) {
    const std::string label = ui.text(is_one ? "param.brush.choice.1" : "param.brush.choice.0");
    const Rect swatch = inset(cut_left(row, 16), 1);
    ui.paint.fill(swatch, ui.theme.fill(Scale::kSigned, (is_one ? 1 : -1) / kPaleness), 3);
    draw_class_mark(ui, swatch.center(), 3, is_one, false);
    cut_left(row, 3);
    ui.paint.label(cut_left(row, std::min(text_width(label, font::kTiny) + 8, row.width())), label, font::kTiny,
                   ui.theme.muted);
  }
  return 19;
}

}  // namespace

Extent measure(Ui& ui, const FieldFigure& /*figure*/, float room) {
  return {.width = std::min(room, 132.0F), .widest = ui.stretched(210, 132)};
}

float draw(Ui& ui, const FieldFigure& figure, const Slot& slot) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const float side = std::floor(std::min(slot.width, ui.stretched(210, 80)));
  const Rect area = box(slot.origin, side, side);
  const float cells = real((tensor.rows() - 1) * kFineness);
  ui.paint.heatmap({"field " + tensor.name + " " + std::to_string(ui.workspace.trace_revision()),
                    [&] { return smoothed(tensor.values); }, area, box(0, 0, cells, cells), Scale::kSigned, kPaleness,
                    &ui.theme});
  ui.paint.outline(area, ui.theme.border, 0, 1);
  if (ui.paint.shows(area)) draw_points(ui, figure, area);
  const Hit hit = ui.item(slot.key, "", area);
  walk(ui, hit, {tensor.name, {0, tensor.rows() / 2, tensor.columns() / 2}});
  ui.focus_ring(hit, area, 2);
  if (figure.drawn) take_stroke(ui, figure, hit, area);
  explain_field(ui, tensor, figure.drawn ? Hit() : hit, area);
  return side + (figure.has_key || !ui.narrow() ? draw_class_key(ui, area.bottom_left(), slot.width) : 0);
}

}  // namespace dikkat
