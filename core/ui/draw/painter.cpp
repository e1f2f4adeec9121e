#include "ui/draw/painter.hpp"

#include <algorithm>
#include <array>

namespace dikkat {
namespace {

// De Casteljau's construction.
Point on_bezier(std::array<Point, 4> points, float share) {
  for (int left = 3; left > 0; --left) {
    for (int i = 0; i < left; ++i) points[i] = part_way(points[i], points[i + 1], share);
  }
  return points.front();
}

}  // namespace

void Painter::label(const Rect& rect, std::string_view text, Font font, Color color, Align align) {
  if (text.empty() || !shows(rect)) return;
  float slack = rect.width() - text_width(text, font);
  std::string shortened;
  if (slack < -0.5F || text.find('\n') != std::string_view::npos) {
    text = shortened = fitted(text, font, rect.width());
    slack = rect.width() - text_width(text, font);
  }
  if (align == Align::kLeft) slack = 0;
  const Point offset(align == Align::kCenter ? slack / 2 : slack, (rect.height() - font.line()) / 2);
  aligned_text(rect.min + offset, text, font, color, align);
}

void Painter::label_on(Color fill, const Rect& rect, std::string_view text, Font font, const Theme& theme) {
  constexpr float kEasyContrast = 6;
  const Color ink = theme.ink_on(fill);
  // The middle of a scale is too light for white and too dark for black, so there the text gets a paler plate.
  const bool is_dark = contrast(ink, IM_COL32_WHITE) > contrast(ink, IM_COL32_BLACK);
  if (is_dark && contrast(ink, fill) < kEasyContrast) {
    const Point half(std::min(text_width(text, font) + 6, rect.width() - 6) / 2, font.line() / 2 + 1);
    this->fill({rect.center() - half, rect.center() + half}, mix(fill, IM_COL32_WHITE, 0.5F), 4);
  }
  label(rect, text, font, ink, Align::kCenter);
}

float Painter::paragraph(Point origin, float width, std::string_view text, Font font, Color color) {
  float height = 0;
  for (const std::string_view row : wrap(text, font, width)) {
    this->text(origin + Point(0, height + (font.leading() - font.line()) / 2), row, font, color, false);
    height += font.leading();
  }
  return height;
}

void Painter::card(const Rect& rect, const Theme& theme, float radius) {
  fill(rect, theme.card, radius);
  outline(rect, theme.border, radius, 1);
}

void Painter::line(Point from, Point to, Color color, float width) { polyline(std::array{from, to}, color, width); }

void Painter::dashes(Point from, Point to, Color color, float width) {
  const int count = std::clamp(static_cast<int>(distance(from, to) / 8), 1, 200);
  for (int i = 0; i < count; ++i) {
    line(part_way(from, to, real(i) / real(count)), part_way(from, to, (real(i) + 0.55F) / real(count)), color, width);
  }
}

void Painter::arrow(Point from, Point to, Color color, float width) {
  const float length = distance(from, to);
  if (length < 1) return;
  const float head = std::min(length, 4 + 2.4F * width);
  const Point back = (from - to) * (head / length);
  const Point side(-back.y * 0.48F, back.x * 0.48F);
  line(from, to + back * 0.8F, color, width);
  polygon(std::array{to, to + back - side, to + back + side}, color);
}

void Painter::curve(Point from, Point to, Color color, float width) {
  const float middle = (from.x + to.x) / 2;
  std::array<Point, 21> points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = on_bezier({from, {middle, from.y}, {middle, to.y}, to}, real(i) / real(points.size() - 1));
  }
  polyline(points, color, width);
}

void Painter::hatch(const Rect& rect, Color color) {
  constexpr float kPitch = 7;
  const float width = rect.width();
  const float height = rect.height();
  for (int i = 1; real(i) * kPitch < width + height; ++i) {
    const float along = real(i) * kPitch;
    line(rect.min + Point(std::max(0.0F, along - height), std::min(along, height)),
         rect.min + Point(std::min(along, width), std::max(0.0F, along - width)), color, 1.2F);
  }
}

}  // namespace dikkat
