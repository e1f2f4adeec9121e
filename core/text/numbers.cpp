#include "text/numbers.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "text/unicode.hpp"

namespace dikkat {
namespace {

// <format> and <charconv> would add over 100 kB of tables to the page.
std::string printed(const char* format, int precision, double value) {
  std::array<char, 40> buffer{};
  std::snprintf(buffer.data(), buffer.size(), format, precision, value);
  return buffer.data();
}

// "-1.5e-07" -> "−1.5e−7"
std::string typeset(std::string_view ascii) {
  std::string text;
  bool exponent_starts = false;
  for (const char c : ascii) {
    if (exponent_starts && (c == '+' || c == '0')) continue;
    exponent_starts = c == 'e' || (exponent_starts && c == '-');
    text += c == '-' ? std::string("−") : std::string(1, c);
  }
  return text;
}

template <class Number>
std::string shortest(Number value, int fewest_digits, int most_digits) {
  for (int digits = fewest_digits; digits < most_digits; ++digits) {
    std::string text = printed("%.*g", digits, value);
    if (static_cast<Number>(std::strtod(text.c_str(), nullptr)) == value) return text;
  }
  return printed("%.*g", most_digits, value);
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  constexpr char32_t kFullWidthOffset = U'０' - U'0';
  std::string ascii;
  for (text = trimmed(text); !text.empty();) {
    char32_t c = take_character(text);
    if (c >= U'！' && c <= U'～') c -= kFullWidthOffset;
    if (c == U'−') c = '-';
    if (c == ',') c = '.';
    if (std::u32string_view(U"0123456789+-.eE").find(c) == std::u32string_view::npos) return std::nullopt;
    ascii += static_cast<char>(c);
  }
  char* end = nullptr;
  const double value = std::strtod(ascii.c_str(), &end);
  if (ascii.empty() || *end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string exact_text(float value) { return shortest(value, 7, 9); }

std::string exact_text(double value) {
  const bool whole = value == std::floor(value) && std::abs(value) < 1e16;
  return whole ? printed("%.*f", 0, value) : shortest(value, 15, 17);
}

std::string fixed_text(double value, int decimals) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "−∞" : "∞";
  if (std::abs(value) >= 1e5) return typeset(printed("%.*e", decimals > 0 ? 1 : 0, value));
  const std::string text = printed("%.*f", decimals, value);
  const bool negative_zero = text[0] == '-' && text.find_first_of("123456789") == std::string::npos;
  return typeset(negative_zero ? text.substr(1) : text);
}

std::string significant_text(double value, int decimals) {
  const double magnitude = std::abs(value);
  if (magnitude > 0 && magnitude < 1e-3) return typeset(printed("%.*e", 1, value));
  if (magnitude > 0 && magnitude < 0.1) decimals = std::max(decimals, magnitude < 0.01 ? 4 : 3);
  return fixed_text(value, decimals);
}

std::string short_text(double value) {
  if (!std::isfinite(value)) return fixed_text(value);
  return typeset(printed("%.*g", std::abs(value) >= 1e4 && std::abs(value) < 1e6 ? 6 : 4, value + 0.0));
}

}  // namespace dikkat
