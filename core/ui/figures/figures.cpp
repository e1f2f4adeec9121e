#include "ui/figures/figures.hpp"

#include <algorithm>

#include "text/numbers.hpp"

namespace dikkat {

void pick(Ui& ui, const Hit& hit, const Cell& cell) {
  if (hit.hovered && !Input::touch() && !hit.dragging && !hit.ring) ui.selection.hover(cell);
  if (hit.tapped) ui.selection.pin(cell);
}

bool walk(Ui& ui, const Hit& hit, const Cell& start, bool transposed) {
  if (!hit.focused) return false;
  Selection& selection = ui.selection;
  const std::optional<Cell>& pinned = selection.pinned();
  const bool inside = pinned && pinned->tensor == start.tensor && pinned->at.plane == start.at.plane;
  const std::optional<Offset> arrow = ImGui::GetIO().KeyShift ? std::nullopt : ui.input.arrow();
  if (!arrow && (!hit.tabbed_to || inside)) return false;

  Cell cell = inside ? *pinned : start;
  if (arrow && inside) {
    const Tensor& tensor = ui.trace()[cell.tensor];
    cell.at.row = std::clamp(cell.at.row + (transposed ? arrow->x : arrow->y), 0, tensor.rows() - 1);
    cell.at.column = std::clamp(cell.at.column + (transposed ? arrow->y : arrow->x), 0, tensor.columns() - 1);
  }
  selection.pin(cell);
  ui.memory.of<Figures>().last_clicked.clear();
  return true;
}

void offer_cell(Ui& ui, const Cell& cell, const Rect& rect) {
  if (ui.selection.pinned() == cell) ui.places.selection = ui.input.zoom.to_screen(rect);
  if (ui.locator.wanted_cell(ui.trace()[cell.tensor], cell.at.plane) == cell.at) ui.found(rect);
}

std::optional<Index> shown_in(const Ui& ui, const std::string& tensor) {
  for (const Cell& cell : ui.selection.lineage()) {
    if (cell.tensor == tensor) return cell.at;
  }
  return std::nullopt;
}

std::string percent_text(const Ui& ui, float share, int decimals) {
  return ui.text("formula.percent", {{"number", fixed_text(share * 100, decimals)}});
}

float label_width(const Ui& ui, const Axis& axis, int count, Font font, float most) {
  if (!axis.labels) return text_width(axis.label(count - 1), font);
  // Measuring hundreds on every pass would be slow, so the longest stands for all after the first few.
  const std::span labels(axis.labels->begin(), std::min(count, limit::kTokens));
  const auto longest = std::ranges::max_element(labels, {}, [](const std::string& label) { return label.size(); });
  float widest = labels.empty() ? 0 : text_width(axis.label(static_cast<int>(longest - labels.begin()), ui.text), font);
  for (int i = 0; i < std::min(count, 48); ++i) widest = std::max(widest, text_width(axis.label(i, ui.text), font));
  return std::min(widest, most);
}

float draw_series_key(Ui& ui, const std::vector<Series>& series, Point origin, float width) {
  constexpr float kRow = 20;
  Point next = origin;
  for (const Series& one : series) {
    if (one.label.key.empty()) continue;
    const std::string label = ui.text(one.label);
    const float room = std::min(text_width(label, font::kSmall) + 22, width);
    if (next.x + room > origin.x + width) next = {origin.x, next.y + kRow};
    const Point from = next + Point(0, kRow / 2);
    const Color color = ui.theme.of_series(one.color);
    one.dashed ? ui.paint.dashes(from, from + Point(18, 0), color, 2)
               : ui.paint.line(from, from + Point(16, 0), color, 3);
    ui.paint.label(box(next + Point(22, 0), room - 22, kRow), label, font::kSmall, ui.theme.text);
    next.x += room + 14;
  }
  return next == origin ? 0 : next.y + kRow - origin.y;
}

}  // namespace dikkat
