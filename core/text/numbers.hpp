// Numbers as people type and read them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dikkat {

// One finite number. Takes a decimal comma, an exponent, the minus sign U+2212 and full-width digits.
std::optional<double> parse_number(std::string_view text);

// Whatever is not a whole number reads as an index that nothing has.
std::vector<int> parse_indices(std::span<const std::string> parts);

// The shortest text that reads back as the same value, in ASCII.
std::string exact_text(float value);
std::string exact_text(double value);

// For the screen: fixed decimals, a true minus sign, ∞, and but for counts an exponent from 100,000 up.
std::string fixed_text(double value, int decimals = 2);
// The same, but a small value keeps two significant digits instead of reading as zero.
std::string significant_text(double value, int decimals = 2);
// Up to four significant digits with no trailing zeros: for axes and legends.
std::string short_text(double value);

}  // namespace dikkat
