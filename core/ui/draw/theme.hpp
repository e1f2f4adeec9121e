#pragma once

#include <imgui.h>

#include <array>

#include "scene/trace.hpp"

namespace dikkat {

using Color = ImU32;

struct Theme {
  Color page, card, border, field_border, track;
  Color text, muted, faint;
  Color accent, accent_soft, on_accent;
  Color danger, notice, notice_text;
  Color query, key, value;
  // Cell fills. The signed scale runs from pink to gold, which leaves blue, orange and green to query, key and value.
  Color neutral, negative, positive, heavy, hatch;
  std::array<Color, 6> series;

  Color of(Role role) const;
  Color of_series(int index) const { return index < 0 ? muted : series[index % series.size()]; }
  // `level` runs from −1 to 1 on the signed scale, and from 0 to 1 on the other.
  Color fill(Scale scale, float level) const;
  // Text with at least 4.5:1 contrast on `background`.
  Color ink_on(Color background) const;
};

const Theme& light_theme();
const Theme& dark_theme();

Color mix(Color from, Color to, float share);
Color faded(Color color, float opacity);
// "#5a3fd0"
std::string css_color(Color color);
// WCAG's contrast ratio.
float contrast(Color a, Color b);

}  // namespace dikkat
