#include "ui/draw/canvas_painter.hpp"

namespace dikkat {
namespace {

// Edges on whole device pixels stay sharp.
Point snapped(Point point) {
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  return {std::round(point.x * density) / density, std::round(point.y * density) / density};
}

}  // namespace

bool CanvasPainter::shows(const Rect& rect) const {
  return inset(rect, -4).Overlaps({list().GetClipRectMin(), list().GetClipRectMax()});
}

void CanvasPainter::fill(const Rect& rect, Color color, float radius) {
  if (!shows(rect)) return;
  if (rect.GetWidth() == rect.GetHeight() && 2 * radius >= rect.GetWidth() - 0.01F) {
    list().AddCircleFilled(rect.GetCenter(), radius, color);
  } else {
    list().AddRectFilled(snapped(rect.Min), snapped(rect.Max), color, radius);
  }
}

void CanvasPainter::outline(const Rect& rect, Color color, float radius, float width) {
  if (!shows(rect)) return;
  if (rect.GetWidth() == rect.GetHeight() && 2 * radius >= rect.GetWidth() - 0.01F) {
    list().AddCircle(rect.GetCenter(), radius, color, 0, width);
  } else {
    // ImGui centres a stroke half a pixel inside the corners that it is given.
    const Point shift((width - 1) / 2, (width - 1) / 2);
    list().AddRect(snapped(rect.Min) + shift, snapped(rect.Max) - shift, color, radius, 0, width);
  }
}

void CanvasPainter::polyline(std::span<const Point> points, Color color, float width) {
  list().AddPolyline(points.data(), count_of(points), color, 0, width);
}

void CanvasPainter::polygon(std::span<const Point> points, Color color) {
  list().AddConvexPolyFilled(points.data(), count_of(points), color);
}

void CanvasPainter::text(Point origin, std::string_view text, Font font, Color color, bool turned) {
  if (text.empty()) return;
  const char* begin = &text.front();
  const char* end = begin + text.size();
  const Point corner(std::round(origin.x), std::round(origin.y));
  if (!turned) {
    list().AddText(font.face(), font.line(), corner, color, begin, end);
    return;
  }
  // Drawn level and unclipped, then rotated in place.
  const int first_vertex = list().VtxBuffer.Size;
  font.face()->RenderText(&list(), font.line(), {0, 0}, color, {-1e4F, -1e4F, 1e4F, 1e4F}, begin, end);
  ImGui::ShadeVertsTransformPos(&list(), first_vertex, list().VtxBuffer.Size, {0, 0}, 0, -1, corner);
}

void CanvasPainter::heatmap(const Heatmap& heatmap) {
  if (shows(heatmap.rect)) platform_.draw_heatmap(list(), heatmap);
}

}  // namespace dikkat
