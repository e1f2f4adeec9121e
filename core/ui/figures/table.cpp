// Rows of words and traced numbers. Only the rows in view are made.
#include <algorithm>
#include <numeric>

#include "ui/figures/figures.hpp"
#include "ui/widgets/scroll_bar.hpp"

namespace dikkat {
namespace {

constexpr int kVisibleRows = 8;
constexpr float kTableHead = 24;
constexpr float kCellPadding = 4;

using TableRow = std::vector<TableFigure::Entry>;

std::string entry_text(const Ui& ui, const TableFigure::Entry& entry) {
  if (entry.cell) return ui.asked.text(ui.trace()[entry.cell->tensor], entry.cell->at);
  return entry.message.key.empty() ? entry.text : ui.text(entry.message);
}

int visible_rows(const Ui& ui, const TableFigure& figure) {
  return ui.paint.can_scroll() ? std::min(figure.rows, kVisibleRows) : figure.rows;
}

std::vector<TableRow> rows_from(const Ui& ui, const TableFigure& figure, int first) {
  std::vector<TableRow> rows;
  const int end = std::min(figure.rows, first + visible_rows(ui, figure));
  for (int row = first; row < end; ++row) rows.push_back(figure.row(row));
  return rows;
}

std::vector<float> natural_widths(const Ui& ui, const TableFigure& figure, const std::vector<TableRow>& rows) {
  std::vector<float> widths;
  for (const Message& title : figure.header)
    widths.push_back(text_width(ui.text(title), font::kSmall) + 2 * kCellPadding);
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i],
                           text_width(entry_text(ui, row[i]), font::kSmall.bolder(row[i].strong)) + 2 * kCellPadding);
    }
  }
  return widths;
}

float total_of(const std::vector<float>& widths) { return std::accumulate(widths.begin(), widths.end(), 0.0F); }

// Spare room is shared evenly. A lack of it is taken from the widest columns.
void fit_widths(std::vector<float>& widths, float room) {
  const float spare = room - total_of(widths);
  for (float& width : widths) width += std::max(spare, 0.0F) / real(widths.size());
  for (int round = 0; round < 40 && total_of(widths) > room + 0.5F; ++round) {
    float& widest = *std::ranges::max_element(widths);
    widest -= std::min(total_of(widths) - room, widest / 6);
  }
}

void draw_entry(Ui& ui, const Hit& hit, const TableFigure::Entry& entry, const Rect& rect) {
  Color ink = entry.strong ? ui.theme.accent : ui.theme.text;
  if (entry.wrong) ink = ui.theme.danger;
  std::optional<Color> fill;
  if (entry.cell) {
    const Tensor& tensor = ui.trace()[entry.cell->tensor];
    const float value = tensor.at(entry.cell->at);
    if (tensor.scale == Scale::kUnit && !ui.asked.hides(tensor, entry.cell->at)) {
      fill = ui.theme.fill(Scale::kUnit, value);
      ui.paint.fill(inset(rect, 1, 2), *fill, 4);
    }
    if (value == -kInfinity) ui.paint.hatch(inset(rect, 2, 3), ui.theme.hatch);
    if (rect.contains(ui.input.pointer())) pick(ui, hit, *entry.cell);
    if (shown_in(ui, tensor.name) == entry.cell->at) ui.paint.outline(inset(rect, 0, 1), ui.theme.text, 5, 2);
    offer_cell(ui, *entry.cell, rect);
  }
  const std::string text = entry_text(ui, entry);
  if (fill) return ui.paint.label_on(*fill, rect, text, font::kSmall.bolder(entry.strong), ui.theme);
  const auto lines = wrap(text, font::kSmall.bolder(entry.strong), rect.width() - 2 * kCellPadding, 2);
  if (rect.height() > 40 && lines.size() > 1) {
    const Rect first = box(rect.min + Point(kCellPadding - 1, 4), rect.width() - kCellPadding, 17);
    ui.paint.label(first, lines[0], font::kSmall.bolder(entry.strong), ink);
    ui.paint.label(box(first.bottom_left(), first.width(), 17),
                   std::string_view(text).substr(lines[1].data() - text.data()), font::kSmall.bolder(entry.strong),
                   ink);
    return;
  }
  ui.paint.label(inset(rect, kCellPadding - 1, 0), text, font::kSmall.bolder(entry.strong), ink,
                 entry.cell ? Align::kCenter : Align::kLeft);
}

// Moves the choice by `step` rows, or to the top row if it is out of view. Returns the position that shows it.
float step_choice(Ui& ui, const TableFigure& figure, int step, float position, int visible) {
  const int top = static_cast<int>(std::max(position, 0.0F));
  const bool in_view = figure.chosen >= top && figure.chosen < top + visible;
  const int row = std::clamp(in_view ? figure.chosen + step : top, 0, figure.rows - 1);
  ui.workspace.set_all(figure.sets(row));
  return real(std::clamp(top, row - visible + 1, row));
}

void offer_row(Ui& ui, const Hit& hit, const TableFigure& figure, int row, const Rect& rect) {
  const bool pointed = rect.contains(ui.input.pointer());
  if (row == figure.chosen || (pointed && hit.hovered && !Input::touch()))
    ui.paint.fill(inset(rect, 0, 1), row == figure.chosen ? ui.theme.accent_soft : ui.theme.track, 5);
  if (pointed && hit.tapped) ui.workspace.set_all(figure.sets(row));
  hit.point();
}

}  // namespace

Extent measure(Ui& ui, const TableFigure& figure, float room) {
  if (figure.width > 0)
    return {.width = std::min(room, figure.width), .widest = figure.width + 100, .head = kTableHead};
  const float natural = total_of(natural_widths(ui, figure, rows_from(ui, figure, 0))) +
                        (figure.rows > visible_rows(ui, figure) ? 10 : 0);
  return {.width = std::min({natural, room, 480.0F}),
          .widest = natural + 30 * real(figure.header.size()),
          .head = kTableHead};
}

float draw(Ui& ui, const TableFigure& figure, const Slot& slot) {
  // On a phone, long text takes two lines.
  const float pitch = slot.width < figure.width ? 42 : std::min(ui.stretched(30, 23), 36.0F);
  const int visible = visible_rows(ui, figure);
  const bool scrolls = figure.rows > visible;
  const Rect body = box(slot.origin, slot.width - (scrolls ? 10 : 0), real(visible) * pitch);
  const Hit hit = ui.item(slot.key, "", body, scrolls || figure.sets);
  float& position = view_of(ui, slot.key).corner.y;
  const float most = real(figure.rows - visible);
  position += take_scroll(ui, hit, position, most).y / pitch;
  if (const auto arrow = hit.focused ? ui.input.arrow() : std::nullopt) {
    const int step = arrow->y + arrow->x * visible;
    position = figure.sets ? step_choice(ui, figure, step, position, visible) : position + real(step);
  }
  if (hit.pressed) ui.memory.of<Grip>() = {.corner = {0, position}};
  if (hit.dragging) position = ui.memory.of<Grip>().corner.y - (ui.input.pointer().y - ui.input.pressed_at().y) / pitch;
  if (scrolls && hit.focused) ui.input.grab_touches(body);
  scroll_bar(ui, slot.key, "scroll-y", box(body.top_right(), 10, std::max(body.height(), 11.0F)), real(visible),
             real(figure.rows), position);
  position = within(position, 0.0F, most);
  ui.focus_ring(hit, body, 4);

  const std::vector<TableRow> rows = rows_from(ui, figure, static_cast<int>(position));
  std::vector<float> widths = natural_widths(ui, figure, rows);
  fit_widths(widths, body.width());
  Rect line = box(slot.origin - Point(0, kTableHead), body.width(), kTableHead);
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const bool numbers = !rows.empty() && rows.front()[i].cell;
    ui.paint.label(inset(cut_left(line, widths[i]), kCellPadding - 1, 0), ui.text(figure.header[i]), font::kSmall,
                   ui.theme.muted, numbers ? Align::kCenter : Align::kLeft);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    line = box(body.min + Point(0, real(row) * pitch), body.width(), pitch);
    ui.paint.fill(box(line.min, line.width(), 1), ui.theme.border, 0);
    if (figure.sets && ui.paint.can_scroll()) {
      const int number = static_cast<int>(position) + static_cast<int>(row);
      offer_row(ui, hit, figure, number, line);
      ui.anchor(slot.key, "row-" + std::to_string(number + 1), line);
    }
    for (std::size_t i = 0; i < widths.size(); ++i) draw_entry(ui, hit, rows[row][i], cut_left(line, widths[i]));
  }
  return body.max.y - slot.origin.y;
}

}  // namespace dikkat
