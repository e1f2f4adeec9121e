// Lays a formula out as letters and strokes.
#pragma once

#include "text/formula.hpp"
#include "ui/draw/painter.hpp"

namespace dikkat {

// Its origin is the left end of its baseline.
struct Typeset {
  struct Letters {
    Point baseline;
    std::string text;
    Font font;
  };

  float width = 0;
  float above = 0;
  float below = 0;
  std::vector<Letters> letters;
  std::vector<std::vector<Point>> strokes;

  // Puts `part` with its origin at `at`, and grows to hold it.
  void place(const Typeset& part, Point at);
  void append(const Typeset& part) { place(part, {width, 0}); }
  void paint(Painter& paint, Point origin, Color color) const;
};

// The formula in pieces between which a line may break. It is set smaller if a piece would be wider than `width`.
std::vector<Typeset> typeset_pieces(const Formula& formula, Font font, bool display, float width);

// From the top of a line of text to its baseline.
inline float baseline_of(Font font) { return std::round(font.line() * 0.8F); }

}  // namespace dikkat
