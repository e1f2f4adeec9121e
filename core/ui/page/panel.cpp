// A card of figures, with its title, colour legend and controls.
#include <algorithm>

#include "ui/control_plan.hpp"
#include "ui/figures/scales.hpp"
#include "ui/page/page.hpp"
#include "ui/page/rows.hpp"
#include "ui/widgets/controls.hpp"

namespace dikkat {
namespace {

constexpr float kRowGap = 16;

struct Heading {
  std::string title;
  std::string caption;
};

Heading heading_of(const Ui& ui, const Figure& figure) { return {figure.title(ui.text), figure.caption(ui.text)}; }

// The signed matrices of a panel share one colour scale. 0 if it has none.
float shared_limit(Ui& ui, const Panel& panel) {
  float limit = 0;
  for (const Figure& figure : panel.figures) {
    const auto* matrix = std::get_if<MatrixFigure>(&figure.body);
    if (matrix == nullptr || matrix->own_scale || ui.trace()[matrix->tensor].scale != Scale::kSigned) continue;
    limit = std::max(limit, signed_limit(ui, ui.trace()[matrix->tensor]));
  }
  return limit;
}

std::vector<Placed> measure_all(Ui& ui, const Panel& panel, float room) {
  std::vector<Placed> figures;
  for (const Figure& figure : panel.figures) {
    Extent extent = std::visit([&](const auto& body) { return measure(ui, body, room); }, figure.body);
    // A narrow figure is widened for its title, and a little for its caption, which may wrap.
    const Heading heading = heading_of(ui, figure);
    const float words = std::max(text_width(heading.title, font::kHeading),
                                 std::min(text_width(heading.caption, font::kSmall), 130.0F));
    extent.width = std::min(room, std::max(extent.width, extent.margin + words + 2));
    figures.push_back({&figure, extent});
  }
  return figures;
}

// A heading may reach as far as the next figure.
float heading_room(const Row& row, const Placed& placed, float room) {
  return (&placed == &row.back() ? room : (&placed + 1)->x - 14) - placed.x;
}

// From the figure's left edge to the end of its heading's longest line.
float heading_reach(const Ui& ui, const Placed& placed, float room) {
  const Heading heading = heading_of(ui, *placed.figure);
  const float words = std::max(text_width(heading.title, font::kHeading), text_width(heading.caption, font::kSmall));
  return std::min(placed.extent.margin + 1 + words, room);
}

// Returns the height.
float draw_heading(Ui& ui, const Placed& placed, Point origin, float room) {
  const Heading heading = heading_of(ui, *placed.figure);
  if (heading.title.empty()) return 0;
  const Point corner = origin + Point(placed.x + placed.extent.margin + 1, 0);
  const float width = room - placed.extent.margin - 1;
  const float title =
      ui.paint.paragraph(corner, width, heading.title, font::kHeading, ui.theme.of(placed.figure->role));
  return title +
         ui.paint.paragraph(corner + Point(0, title - 1), width, heading.caption, font::kSmall, ui.theme.muted) + 4;
}

float draw_row(Ui& ui, const Panel& panel, const Row& row, Point origin, float room, float limit) {
  float top = 0;
  for (const Placed& placed : row) {
    top = std::max(top, draw_heading(ui, placed, origin, heading_room(row, placed, room)) + placed.extent.head);
  }
  float bottom = 0;
  for (const Placed& placed : row) {
    const Figure& figure = *placed.figure;
    const bool is_matrix = std::holds_alternative<MatrixFigure>(figure.body);
    // A tensor can be shown more than once, so a matrix is known by its place instead.
    const std::string key = is_matrix ? panel.name + "." + std::to_string(&figure - panel.figures.data()) : figure.name;
    const bool untitled = figure.topic.empty();
    const Slot slot{
        key,  origin + Point(placed.x, untitled ? placed.extent.head : top), placed.width, room, placed.extent.margin,
        limit};
    const bool found_earlier = ui.locator.found().has_value();
    const float height = std::visit([&](const auto& body) { return draw(ui, body, slot); }, figure.body);
    if (is_matrix)
      ui.anchor(figure.name, "", box(slot.origin + Point(slot.margin, 0), slot.width - slot.margin, height));
    const Locator& locator = ui.locator;
    const Rect whole(origin + Point(placed.x, 0), slot.origin + Point(slot.width, height));
    if (figure.is_result) ui.memory.of<DragPreview>().result_place = whole;
    // A guide rings a figure with its heading and labels.
    if (locator.for_guide() && locator.found() && !found_earlier && !untitled &&
        (is_matrix || locator.path().size() == 1)) {
      const float reach = heading_reach(ui, placed, heading_room(row, placed, room));
      ui.found(box(whole.min, std::max(whole.width(), reach), whole.height()));
    }
    if (!untitled && ui.input.pressed_within(whole)) ui.memory.of<Figures>().last_clicked = figure.name;
    if (figure.after_arrow && &placed != row.data()) {
      const Placed& before = *(&placed - 1);
      const Point middle = origin + Point((before.x + before.width + placed.x) / 2, top + std::min(height / 2, 45.0F));
      ui.paint.arrow(middle - Point(12, 0), middle + Point(12, 0), ui.theme.faint);
    }
    bottom = std::max(bottom, slot.origin.y + height - origin.y);
  }
  return bottom;
}

float draw_controls(Ui& ui, const Panel& panel, Point origin, float room) {
  const int columns = std::max(1, static_cast<int>((room + 24) / 264));
  const float width = std::min((room + 24) / real(columns) - 24, columns == 1 ? room : 300);
  float top = 0;
  float bottom = 0;
  int count = 0;
  for (const std::string& name : panel.controls) {
    const Parameter& parameter = ui.params().parameter(name);
    if (!has_control(ui.params(), parameter)) continue;
    if (count % columns == 0) top = bottom;
    const Point corner = origin + Point(real(count++ % columns) * (width + 24), top);
    // Among other controls, a switch stays close to its own label.
    const float label = text_width(ui.text("param." + name + ".label"), font::kBody) + 50;
    const float own_width = parameter.kind == Kind::kFlag && columns > 1 ? std::min(width, label) : width;
    bottom = std::max(bottom, top + draw_control(ui, parameter, corner, own_width) + kRowGap - 2);
  }
  return bottom;
}

}  // namespace

float draw_figures(Ui& ui, const Panel& panel, Point origin, float room, float limit) {
  std::vector<Row> rows = into_rows(measure_all(ui, panel, room), room);
  // The one figure of an embed stands in the middle.
  if (panel.figures.size() == 1 && !ui.input.inert && !ui.workspace.view().words("show").empty()) {
    rows.front().front().x = std::floor((room - rows.front().front().width) / 2);
  }
  float height = 0;
  for (const Row& row : rows) height += draw_row(ui, panel, row, origin + Point(0, height), room, limit) + kRowGap;
  return height;
}

float draw_panel(Ui& ui, const Panel& panel, Point origin, float width) {
  const float padding = card_padding(ui);
  const float room = width - 2 * padding;
  Point cursor = origin + Point(padding, 11);
  const float limit = shared_limit(ui, panel);
  const float legend = limit > 0 ? std::min(150.0F, room * 0.36F) : 0;
  if (limit > 0) draw_legend(ui, box(cursor.x + room - legend, cursor.y, legend, 18), Scale::kSigned, limit);
  cursor.y += ui.paint.paragraph(cursor, room - legend - 10, ui.text("panel." + panel.name), font::kSmall.bolder(),
                                 ui.theme.muted) +
              7;
  cursor.y += draw_controls(ui, panel, cursor, room);
  cursor.y += draw_figures(ui, panel, cursor, room, limit);

  const Rect card(origin, {origin.x + width, std::round(cursor.y) - 3});
  ui.backdrop.card(card, ui.theme);
  ui.anchor("panel", panel.name, card);
  return card.height();
}

}  // namespace dikkat
