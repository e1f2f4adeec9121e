#pragma once

#include "ui/draw/painter.hpp"
#include "ui/platform.hpp"

namespace dikkat {

// Paints into an ImGui draw list: the given one, or else that of whichever window is current.
class CanvasPainter : public Painter {
 public:
  explicit CanvasPainter(Platform& platform, ImDrawList* list = nullptr) : platform_(platform), fixed_list_(list) {}

  void fill(const Rect& rect, Color color, float radius) override;
  void outline(const Rect& rect, Color color, float radius, float width) override;
  void polyline(std::span<const Point> points, Color color, float width) override;
  void polygon(std::span<const Point> points, Color color) override;
  void text(Point origin, std::string_view text, Font font, Color color, bool turned) override;
  void heatmap(const Heatmap& heatmap) override;
  void push_clip(const Rect& rect) override { list().PushClipRect(rect.min, rect.max, true); }
  void pop_clip() override { list().PopClipRect(); }
  bool shows(const Rect& rect) const override;
  bool can_scroll() const override { return true; }

 private:
  ImDrawList& list() const;

  Platform& platform_;
  ImDrawList* fixed_list_;
};

}  // namespace dikkat
