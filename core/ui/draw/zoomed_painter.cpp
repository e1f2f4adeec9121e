#include "ui/draw/zoomed_painter.hpp"

namespace dikkat {

std::vector<Point> ZoomedPainter::to_screen(std::span<const Point> points) const {
  std::vector<Point> result(points.size());
  std::ranges::transform(points, result.begin(), [&](Point point) { return zoom_.to_screen(point); });
  return result;
}

// A line is a whole number of pixels. It is rounded down, so that a text keeps within the room that it was given.
Font ZoomedPainter::to_screen(Font font) const {
  return {std::floor(font.line() * zoom_.factor + 0.25F) / kLinePerEm, font.bold, font.monospace};
}

void ZoomedPainter::fill(const Rect& rect, Color color, float radius) {
  screen_.fill(zoom_.to_screen(rect), color, radius * zoom_.factor);
}

void ZoomedPainter::outline(const Rect& rect, Color color, float radius, float width) {
  screen_.outline(zoom_.to_screen(rect), color, radius * zoom_.factor, std::max(width * zoom_.factor, 1.0F));
}

void ZoomedPainter::polyline(std::span<const Point> points, Color color, float width) {
  screen_.polyline(to_screen(points), color, width * zoom_.factor);
}

void ZoomedPainter::polygon(std::span<const Point> points, Color color) { screen_.polygon(to_screen(points), color); }

void ZoomedPainter::text(Point origin, std::string_view text, Font font, Color color, bool turned) {
  screen_.text(zoom_.to_screen(origin), text, to_screen(font), color, turned);
}

void ZoomedPainter::aligned_text(Point origin, std::string_view text, Font font, Color color, Align align) {
  Point corner = zoom_.to_screen(origin);
  if (align != Align::kLeft && zoom_.factor != 1) {
    const float slack = text_width(text, font) * zoom_.factor - text_width(text, to_screen(font));
    corner.x += align == Align::kCenter ? slack / 2 : slack;
  }
  screen_.text(corner, text, to_screen(font), color, false);
}

void ZoomedPainter::heatmap(const Heatmap& heatmap) {
  Heatmap moved = heatmap;
  moved.rect = zoom_.to_screen(heatmap.rect);
  screen_.heatmap(moved);
}

}  // namespace dikkat
