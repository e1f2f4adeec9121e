// Everything on the page is painted through this class, so a figure knows neither its surface nor its place on it.
#pragma once

#include "ui/draw/surface.hpp"

namespace dikkat {

class Painter {
 public:
  explicit Painter(Surface& surface) : surface_(surface) {}

  // From the lengths that are passed in to the surface's. Text is set anew at each size, and so stays sharp.
  Zoom zoom;

  bool shows(const Rect& rect) const { return surface_.shows(zoom.to_screen(rect)); }
  void push_clip(const Rect& rect) { surface_.push_clip(zoom.to_screen(rect)); }
  void pop_clip() { surface_.pop_clip(); }

  void fill(const Rect& rect, Color color, float radius);
  // A horizontal line that is one pixel thick, also in a figure that is drawn smaller.
  void rule(Point from, float width, Color color);
  void outline(const Rect& rect, Color color, float radius, float width);
  void polyline(std::span<const Point> points, Color color, float width);
  // Convex, and clockwise on the screen.
  void polygon(std::span<const Point> points, Color color);
  void heatmap(Heatmap heatmap);
  // All in one draw call, so pass as many together as possible. Those out of sight are left out.
  void bands(std::span<const Band> bands);

  // `origin` is the top left of the line. Text `turned` reads upwards, from `origin`.
  void text(Point origin, std::string_view text, Font font, Color color, bool turned);
  // One line, centred vertically, and cut with an ellipsis if it is too long.
  void label(const Rect& rect, std::string_view text, Font font, Color color, Align align = Align::kLeft);
  // The same, centred on a fill from a colour scale, in an ink that can be read there.
  void label_on(Color fill, const Rect& rect, std::string_view text, Font font, const Theme& theme);
  // Returns the height.
  float paragraph(Point origin, float width, std::string_view text, Font font, Color color);

  void card(const Rect& rect, const Theme& theme, float radius = 12);
  void line(Point from, Point to, Color color, float width = 1);
  void dashes(Point from, Point to, Color color, float width = 1);
  void arrow(Point from, Point to, Color color, float width = 1.5F);
  void dot(Point middle, float radius, Color color) { fill(around(middle, radius), color, radius); }
  void ring(Point middle, float radius, Color color, float width) {
    outline(around(middle, radius), color, radius, width);
  }
  void hatch(const Rect& rect, Color color);

 private:
  std::span<const Point> to_screen(std::span<const Point> points);
  Font to_screen(Font font) const;

  Surface& surface_;
  std::vector<Point> screen_points_;  // reused, so that a line allocates nothing
};

}  // namespace dikkat
