#include "ui/draw/painter.hpp"

#include <algorithm>
#include <array>

namespace dikkat {

std::span<const Point> Painter::to_screen(std::span<const Point> points) {
  screen_points_.clear();
  for (const Point point : points) screen_points_.push_back(zoom.to_screen(point));
  return screen_points_;
}

// A line is a whole number of pixels. It is rounded down, so that a text keeps within the room that it was given.
Font Painter::to_screen(Font font) const {
  if (zoom.factor != 1) font.size = std::max(std::floor(font.line() * zoom.factor + 0.25F), 1.0F) / kLinePerEm;
  return font;
}

void Painter::fill(const Rect& rect, Color color, float radius) {
  surface_.fill(zoom.to_screen(rect), color, radius * zoom.factor);
}

void Painter::rule(Point from, float width, Color color) {
  fill(box(from, width, std::max(1.0F, 1 / zoom.factor)), color, 0);
}

void Painter::outline(const Rect& rect, Color color, float radius, float width) {
  surface_.outline(zoom.to_screen(rect), color, radius * zoom.factor, std::max(width * zoom.factor, 1.0F));
}

void Painter::polyline(std::span<const Point> points, Color color, float width) {
  surface_.polyline(to_screen(points), color, width * zoom.factor);
}

void Painter::polygon(std::span<const Point> points, Color color) { surface_.polygon(to_screen(points), color); }

void Painter::heatmap(Heatmap heatmap) {
  heatmap.rect = zoom.to_screen(heatmap.rect);
  surface_.heatmap(heatmap);
}

void Painter::bands(std::span<const Band> bands) {
  std::vector<Band> seen;
  seen.reserve(bands.size());
  for (Band band : bands) {
    band.from = zoom.to_screen(band.from);
    band.to = zoom.to_screen(band.to);
    band.width *= zoom.factor;
    if (surface_.shows(band.bounds())) seen.push_back(band);
  }
  if (!seen.empty()) surface_.bands(seen);
}

void Painter::text(Point origin, std::string_view text, Font font, Color color, bool turned) {
  surface_.text({zoom.to_screen(origin), text, to_screen(font), color, Align::kLeft, turned});
}

void Painter::label(const Rect& rect, std::string_view text, Font font, Color color, Align align) {
  if (text.empty() || !shows(rect)) return;
  float slack = rect.width() - text_width(text, font);
  std::string shortened;
  if (slack < -0.5F || text.find('\n') != std::string_view::npos) {
    text = shortened = fitted(text, font, rect.width());
    slack = rect.width() - text_width(text, font);
  }
  const float part = align == Align::kLeft ? 0 : (align == Align::kCenter ? 0.5F : 1);
  Point corner = zoom.to_screen(rect.min + Point(slack * part, (rect.height() - font.line()) / 2));
  // At another size the text is a little narrower than its share.
  if (part > 0 && zoom.factor != 1)
    corner.x += part * ((rect.width() - slack) * zoom.factor - text_width(text, to_screen(font)));
  surface_.text({corner, text, to_screen(font), color, align});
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
    line(interpolate(from, to, real(i) / real(count)), interpolate(from, to, (real(i) + 0.55F) / real(count)), color,
         width);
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
