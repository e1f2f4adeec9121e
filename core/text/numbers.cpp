#include "text/numbers.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "math/matrix.hpp"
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

std::vector<int> parse_indices(std::span<const std::string> parts) {
  constexpr double kNowhere = 1e9;
  std::vector<int> indices;
  for (const std::string& part : parts) {
    const double index = parse_number(part).value_or(kNowhere);
    indices.push_back(static_cast<int>(index == std::floor(index) && std::abs(index) < kNowhere ? index : kNowhere));
  }
  return indices;
}

std::string exact_text(float value) {
  // Counts and masks are mostly zeros, by the million.
  const bool counting = !std::signbit(value) && value < 1e6F && value == std::floor(value);
  return counting ? std::to_string(static_cast<int>(value)) : shortest(value, 7, 9);
}

std::string exact_text(double value) {
  if (value == std::floor(value) && std::abs(value) < 1e16) return std::to_string(static_cast<long long>(value));
  // Each control's value comes through here on every frame, and most have only a few decimals.
  constexpr long long kParts = 10'000;
  if (const double parts = std::round(std::abs(value) * kParts); parts < 1e12 && parts / kParts == std::abs(value)) {
    const auto count = static_cast<long long>(parts);
    std::string text = (value < 0 ? "-" : "") + std::to_string(count / kParts) + "." +
                       std::to_string(kParts + count % kParts).substr(1);
    return text.erase(text.find_last_not_of('0') + 1);
  }
  return shortest(value, 15, 17);
}

std::string fixed_text(double value, int decimals) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "−∞" : "∞";
  // A token's id or a count must be read exactly, and float32 holds every whole number up to 2²⁴.
  const bool is_exact_count = decimals == 0 && value == std::floor(value) && std::abs(value) <= 1 << 24;
  if (std::abs(value) >= 1e5 && !is_exact_count) return typeset(printed("%.*e", decimals > 0 ? 1 : 0, value));
  // Every cell of every frame comes through here, and printf works in software long double in WebAssembly.
  double scaled = std::abs(value);
  for (int i = 0; i < decimals; ++i) scaled *= 10;
  const auto units = static_cast<long long>(std::nearbyint(scaled));
  std::string text = std::to_string(units);
  if (count_of(text) <= decimals) text.insert(0, decimals + 1 - text.size(), '0');
  if (decimals > 0) text.insert(text.size() - decimals, ".");
  return value < 0 && units != 0 ? "−" + text : text;
}

std::string significant_text(double value, int decimals) {
  const double magnitude = std::abs(value);
  if (magnitude > 0 && magnitude < 1e-3) return typeset(printed("%.*e", 1, value));
  if (magnitude > 0 && magnitude < 0.1) decimals = std::max(decimals, magnitude < 0.01 ? 4 : 3);
  return fixed_text(value, decimals);
}

std::string short_text(double value) {
  const double magnitude = std::abs(value);
  if (!std::isfinite(value) || value == 0) return fixed_text(value, 0);
  if (magnitude < 1e-4 || magnitude >= 1e5) return typeset(printed("%.*g", 4, value));
  const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(magnitude))));
  std::string text = fixed_text(value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace dikkat
