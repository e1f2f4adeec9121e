#include "ui/draw/canvas_painter.hpp"

#include <algorithm>
#include <array>

namespace dikkat {
namespace {

// Edges on whole device pixels stay sharp.
Point snapped(Point point) {
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  return {std::floor(point.x * density + 0.5F) / density, std::floor(point.y * density + 0.5F) / density};
}

template <class Item>
void keep_from(ImVector<Item>& kept, const ImVector<Item>& all, int first) {
  kept.resize(all.Size - first);
  std::copy_n(all.Data + first, kept.Size, kept.Data);
}

}  // namespace

ImDrawList& CanvasPainter::list() const {
  if (fixed_list_ != nullptr) return *fixed_list_;
  // Outside every Layer the current window is ImGui's "Debug", which `GetWindowDrawList` would put on the screen.
  ImGuiWindow* window = ImGui::GetCurrentWindowRead();
  IM_ASSERT(!window->IsFallbackWindow);
  return *window->DrawList;
}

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

void CanvasPainter::repeat(Picture& picture, ImGuiID key, const std::function<void()>& paint) {
  ImDrawList& to = list();
  // What is clipped is never painted, and glyphs move when their atlas is packed again.
  const ImGuiIO& io = ImGui::GetIO();
  const std::array surroundings{to.GetClipRectMin(), to.GetClipRectMax(),
                                Point(io.DisplayFramebufferScale.x, real(io.Fonts->TexData->UniqueID))};
  key = ImHashData(surroundings.data(), sizeof surroundings, key);
  const int first_vertex = to.VtxBuffer.Size;
  if (key == picture.key) {
    to.PrimReserve(picture.indices.Size, picture.vertices.Size);
    to._VtxWritePtr = std::copy_n(picture.vertices.Data, picture.vertices.Size, to._VtxWritePtr);
    const unsigned shift = first_vertex - picture.first_vertex;
    to._IdxWritePtr = std::ranges::transform(picture.indices, to._IdxWritePtr, [shift](ImDrawIdx index) {
                        return index + shift;
                      }).out;
    to._VtxCurrentIdx += picture.vertices.Size;
    return;
  }
  const int first_index = to.IdxBuffer.Size;
  const int commands = to.CmdBuffer.Size;
  paint();
  // A clip or a heatmap is more than triangles.
  picture.key = to.CmdBuffer.Size == commands ? key : 0;
  picture.first_vertex = first_vertex;
  keep_from(picture.vertices, to.VtxBuffer, first_vertex);
  keep_from(picture.indices, to.IdxBuffer, first_index);
}

}  // namespace dikkat
