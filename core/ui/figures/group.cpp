#include "ui/figures/group.hpp"

#include <algorithm>

#include "ui/figures/rows.hpp"
#include "ui/figures/scales.hpp"

namespace dikkat {
namespace {

constexpr float kRowGap = 16;

struct Heading {
  std::string title;
  std::string caption;
};

Heading heading_of(const Ui& ui, const Figure& figure) { return {figure.title(ui.text), figure.caption(ui.text)}; }

std::vector<Placed> measure_all(Ui& ui, const Group& group, float room) {
  std::vector<Placed> figures;
  for (const Figure* member : group) {
    const Figure& figure = *member;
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

float draw_row(Ui& ui, const Row& row, Point origin, const GroupSlot& group) {
  const float room = group.width;
  float top = 0;
  for (const Placed& placed : row) {
    top = std::max(top, draw_heading(ui, placed, origin, heading_room(row, placed, room)) + placed.extent.head);
  }
  float bottom = 0;
  for (const Placed& placed : row) {
    const Figure& figure = *placed.figure;
    const bool is_matrix = std::holds_alternative<MatrixFigure>(figure.body);
    const std::string& key = is_matrix ? figure.key : figure.name;
    const bool untitled = figure.topic.empty();
    const Slot slot{key,
                    origin + Point(placed.x, untitled ? placed.extent.head : top),
                    placed.width,
                    group.room,
                    placed.extent.margin,
                    group.signed_limit};
    const bool found_earlier = ui.locator.found().has_value();
    const float height = std::visit([&](const auto& body) { return draw(ui, body, slot); }, figure.body);
    if (!figure.name.empty())
      ui.anchor(figure.name, "", box(slot.origin + Point(slot.margin, 0), slot.width - slot.margin, height));
    const Locator& locator = ui.locator;
    const Rect whole(origin + Point(placed.x, 0), slot.origin + Point(slot.width, height));
    ui.places.note_figure(figure, ui.input.zoom.to_screen(whole));
    // A guide rings a figure with its heading and labels.
    if (locator.for_guide() && locator.found() && !found_earlier && !untitled) {
      const float reach = heading_reach(ui, placed, heading_room(row, placed, room));
      ui.found(inset(box(whole.min, std::max(whole.width(), reach), whole.height()), -5, -3));
    }
    if (!untitled && ui.input.pressed_within(whole)) {
      ui.memory.of<Figures>().last_clicked = figure.name;
      ui.memory.of<Figures>().clicked_in_details = ui.input.scope == 0;
    }
    if (figure.after_arrow && &placed != row.data()) {
      const Placed& before = *(&placed - 1);
      const Point middle = origin + Point((before.x + before.width + placed.x) / 2, top + std::min(height / 2, 45.0F));
      ui.paint.arrow(middle - Point(12, 0), middle + Point(12, 0), ui.theme.faint);
    }
    bottom = std::max(bottom, slot.origin.y + height - origin.y);
  }
  return bottom;
}

}  // namespace

Group group_of(const Panel& panel) {
  Group group;
  for (const Figure& figure : panel.figures) group.push_back(&figure);
  return group;
}

float shared_limit(Ui& ui, const Group& group) {
  float limit = 0;
  for (const Figure* figure : group) {
    const auto* matrix = std::get_if<MatrixFigure>(&figure->body);
    if (matrix == nullptr || matrix->own_scale || ui.trace()[matrix->tensor].scale != Scale::kSigned) continue;
    limit = std::max(limit, signed_limit(ui, ui.trace()[matrix->tensor]));
  }
  return limit;
}

Extent measure_group(Ui& ui, const Group& group, float room) {
  Extent whole;
  for (const Placed& placed : measure_all(ui, group, room)) {
    const float gap = whole.width > 0 ? gap_before(placed) : 0;
    whole.width = std::min(whole.width + gap + placed.extent.width, room);
    whole.widest = std::min(whole.widest + gap + std::max(placed.extent.width, placed.extent.widest), room);
  }
  return whole;
}

float draw_group(Ui& ui, const Group& group, const GroupSlot& slot) {
  float height = 0;
  for (Row& row : into_rows(measure_all(ui, group, slot.room), slot.width)) {
    const float indent = slot.centred ? std::floor((slot.width - row.back().x - row.back().width) / 2) : 0;
    for (Placed& placed : row) placed.x += indent;
    if (height > 0) height += kRowGap;
    height += draw_row(ui, row, slot.origin + Point(0, height), slot);
  }
  return height;
}

}  // namespace dikkat
