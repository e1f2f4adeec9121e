// Everything on the page is drawn through this interface, so a figure does not know what it is drawn on.
#pragma once

#include <span>

#include "ui/draw/fonts.hpp"
#include "ui/draw/geometry.hpp"
#include "ui/draw/theme.hpp"

namespace dikkat {

enum class Align { kLeft, kCenter, kRight };

// A grid of values too fine to draw cell by cell, or a picture.
struct Heatmap {
  std::string key;                  // equal keys have equal samples
  std::function<Matrix()> samples;  // −∞ is a masked cell
  Rect rect;
  Rect window;  // the part of the samples that `rect` shows; x counts columns and y rows
  Scale scale = Scale::kSigned;
  float limit = 1;
  const Theme* theme = nullptr;
  SharedPicture picture;  // instead of the key and the samples; `window` then runs from 0 to 1
};

class Painter {
 public:
  virtual ~Painter() = default;

  virtual void fill(const Rect& rect, Color color, float radius) = 0;
  virtual void outline(const Rect& rect, Color color, float radius, float width) = 0;
  virtual void polyline(std::span<const Point> points, Color color, float width) = 0;
  // Convex, and clockwise on the screen.
  virtual void polygon(std::span<const Point> points, Color color) = 0;
  // `origin` is the top left of the line. Text `turned` reads upwards, from `origin`.
  virtual void text(Point origin, std::string_view text, Font font, Color color, bool turned) = 0;
  // `origin` already allows for `align`, which matters only where the text may be set in another font.
  virtual void aligned_text(Point origin, std::string_view text, Font font, Color color, Align /*align*/) {
    this->text(origin, text, font, color, false);
  }
  virtual void heatmap(const Heatmap& heatmap) = 0;
  virtual void push_clip(const Rect& rect) = 0;
  virtual void pop_clip() = 0;
  virtual bool shows(const Rect& rect) const = 0;
  // Whether the reader can scroll what is painted. Where not, as in a saved picture, a figure shows all that it has.
  virtual bool can_scroll() const { return false; }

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
  // An S from left to right.
  void curve(Point from, Point to, Color color, float width);
  void dot(Point middle, float radius, Color color) { fill(around(middle, radius), color, radius); }
  void ring(Point middle, float radius, Color color, float width) {
    outline(around(middle, radius), color, radius, width);
  }
  void hatch(const Rect& rect, Color color);
};

// Paints nothing, for a pass that only takes input.
class BlindPainter : public Painter {
 public:
  void fill(const Rect& /*rect*/, Color /*color*/, float /*radius*/) override {}
  void outline(const Rect& /*rect*/, Color /*color*/, float /*radius*/, float /*width*/) override {}
  void polyline(std::span<const Point> /*points*/, Color /*color*/, float /*width*/) override {}
  void polygon(std::span<const Point> /*points*/, Color /*color*/) override {}
  void text(Point /*origin*/, std::string_view /*text*/, Font /*font*/, Color /*color*/, bool /*turned*/) override {}
  void heatmap(const Heatmap& /*heatmap*/) override {}
  void push_clip(const Rect& /*rect*/) override {}
  void pop_clip() override {}
  bool shows(const Rect& /*rect*/) const override { return false; }
  bool can_scroll() const override { return true; }
};

}  // namespace dikkat
