#include "ui/draw/theme.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace dikkat {
namespace {

constexpr Color rgb(unsigned hex) { return IM_COL32(hex >> 16U, hex >> 8U & 0xFFU, hex & 0xFFU, 0xFF); }

unsigned channel(Color color, unsigned index) { return color >> (8 * index) & 0xFFU; }

float luminance(Color color) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> table{};
    for (int i = 0; i < 256; ++i) {
      const float level = static_cast<float>(i) / 255;
      table[i] = level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
    }
    return table;
  }();
  return 0.2126F * linear[channel(color, 0)] + 0.7152F * linear[channel(color, 1)] +
         0.0722F * linear[channel(color, 2)];
}

}  // namespace

const Theme& light_theme() {
  static constexpr Theme kTheme{
      .page = rgb(0xF5F6FA),
      .card = rgb(0xFFFFFF),
      .border = rgb(0xE1E4EC),
      .field_border = rgb(0x8B93A5),
      .track = rgb(0xEDEFF4),
      .text = rgb(0x1A1F2E),
      .muted = rgb(0x5A6377),
      .faint = rgb(0xA6ADBD),
      .accent = rgb(0x5A3FD0),
      .accent_soft = rgb(0xEEEAFD),
      .on_accent = rgb(0xFFFFFF),
      .danger = rgb(0xC2262E),
      .notice = rgb(0xFFF4D6),
      .notice_text = rgb(0x5F4300),
      .query = rgb(0x1668CF),
      .key = rgb(0xBC4514),
      .value = rgb(0x0B7C56),
      .neutral = rgb(0xF3F4F7),
      .negative = rgb(0xE583BD),
      .positive = rgb(0xE6BC32),
      .heavy = rgb(0x4A2FC0),
      .hatch = rgb(0xCDD2DE),
      .series = {rgb(0x5A3FD0), rgb(0xA86400), rgb(0xC22F7D), rgb(0x087990), rgb(0x5F7A10), rgb(0x4B5568)}};
  return kTheme;
}

const Theme& dark_theme() {
  static constexpr Theme kTheme{
      .page = rgb(0x0F1118),
      .card = rgb(0x191C27),
      .border = rgb(0x2B3040),
      .field_border = rgb(0x6A7389),
      .track = rgb(0x262A38),
      .text = rgb(0xECEEF5),
      .muted = rgb(0xA2AABD),
      .faint = rgb(0x5D657A),
      .accent = rgb(0xA795FF),
      .accent_soft = rgb(0x2C2752),
      .on_accent = rgb(0x14102E),
      .danger = rgb(0xFF8F8F),
      .notice = rgb(0x3D3110),
      .notice_text = rgb(0xFFE2A0),
      .query = rgb(0x74B1FF),
      .key = rgb(0xFF9E6E),
      .value = rgb(0x55D1A3),
      .neutral = rgb(0x242836),
      .negative = rgb(0xB0357F),
      .positive = rgb(0x8F7608),
      .heavy = rgb(0xB3A3FF),
      .hatch = rgb(0x41485C),
      .series = {rgb(0xA795FF), rgb(0xF0B74A), rgb(0xFF86C0), rgb(0x52CBE2), rgb(0xB2D15C), rgb(0xBCC4D6)}};
  return kTheme;
}

Color Theme::of(Role role) const {
  switch (role) {
    case Role::kQuery: return query;
    case Role::kKey: return key;
    case Role::kValue: return value;
    case Role::kWeight: return accent;
    case Role::kPlain: break;
  }
  return text;
}

// shaders/heatmap.frag does the same for large matrices.
Color Theme::fill(Scale scale, float level) const {
  if (std::isnan(level)) return neutral;
  if (scale == Scale::kSmallShares) level = std::cbrt(level);
  const Color high = scale == Scale::kSigned ? positive : heavy;
  return mix(neutral, level < 0 ? negative : high, std::min(std::abs(level), 1.0F));
}

Color Theme::ink_on(Color background) const {
  for (const Color ink : {text, IM_COL32_WHITE}) {
    if (contrast(ink, background) >= 4.5F) return ink;
  }
  return IM_COL32_BLACK;
}

Color mix(Color from, Color to, float share) {
  Color result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const float level = std::lerp(static_cast<float>(channel(from, i)), static_cast<float>(channel(to, i)), share);
    result |= static_cast<Color>(std::lround(level)) << (8 * i);
  }
  return result;
}

Color faded(Color color, float opacity) { return mix(color & ~IM_COL32_A_MASK, color, opacity); }

float contrast(Color a, Color b) {
  const float first = luminance(a) + 0.05F;
  const float second = luminance(b) + 0.05F;
  return std::max(first, second) / std::min(first, second);
}

std::string css_color(Color color) {
  std::array<char, 8> text{};
  std::snprintf(text.data(), text.size(), "#%02x%02x%02x", color & 0xFFU, color >> 8U & 0xFFU, color >> 16U & 0xFFU);
  return text.data();
}

}  // namespace dikkat
