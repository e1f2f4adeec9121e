#pragma once

#include "ui/draw/painter.hpp"

namespace dikkat {

// Paints through another painter, larger or smaller. Text is set anew at its size, and so stays sharp.
class ZoomedPainter : public Painter {
 public:
  ZoomedPainter(Painter& screen, Zoom zoom) : screen_(screen), zoom_(zoom) {}

  void fill(const Rect& rect, Color color, float radius) override;
  void outline(const Rect& rect, Color color, float radius, float width) override;
  void polyline(std::span<const Point> points, Color color, float width) override;
  void polygon(std::span<const Point> points, Color color) override;
  void text(Point origin, std::string_view text, Font font, Color color, bool turned) override;
  void aligned_text(Point origin, std::string_view text, Font font, Color color, Align align) override;
  void heatmap(const Heatmap& heatmap) override;
  void push_clip(const Rect& rect) override { screen_.push_clip(zoom_.to_screen(rect)); }
  void pop_clip() override { screen_.pop_clip(); }
  bool shows(const Rect& rect) const override { return screen_.shows(zoom_.to_screen(rect)); }
  bool can_scroll() const override { return screen_.can_scroll(); }

 private:
  std::vector<Point> to_screen(std::span<const Point> points) const;
  Font to_screen(Font font) const;

  Painter& screen_;
  Zoom zoom_;
};

}  // namespace dikkat
