#include "text/latex_maths.hpp"

#include <algorithm>
#include <map>

#include "text/unicode.hpp"

namespace dikkat {
namespace {

constexpr std::string_view kCommandLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr int kDeepestGroup = 16;

const std::map<std::string_view, std::string_view>& latex_symbols() {
  static const std::map<std::string_view, std::string_view> symbols{
      {"alpha", "α"},  {"beta", "β"},  {"gamma", "γ"},   {"delta", "δ"}, {"epsilon", "ε"}, {"varepsilon", "ε"},
      {"eta", "η"},    {"theta", "θ"}, {"lambda", "λ"},  {"mu", "μ"},    {"pi", "π"},      {"sigma", "σ"},
      {"tau", "τ"},    {"Delta", "Δ"}, {"Sigma", "Σ"},   {"sum", "Σ"},   {"cdot", "·"},    {"times", "×"},
      {"le", "≤"},     {"leq", "≤"},   {"ge", "≥"},      {"geq", "≥"},   {"ne", "≠"},      {"neq", "≠"},
      {"approx", "≈"}, {"infty", "∞"}, {"partial", "∂"}, {"to", "→"},    {"top", "T"},     {"dots", "…"},
      {"exp", "exp"},  {"log", "log"}, {"ln", "ln"},     {"max", "max"}, {"min", "min"},   {"tanh", "tanh"},
      {"sin", "sin"},  {"cos", "cos"}, {"left", ""},     {"right", ""}};
  return symbols;
}

// With both braces. 0 unless `text` starts with a group that is closed.
std::size_t group_length(std::string_view text) {
  int open = 0;
  for (std::size_t i = 0; text.starts_with('{') && i < text.size() && open <= kDeepestGroup; ++i) {
    open += (text[i] == '{' ? 1 : 0) - (text[i] == '}' ? 1 : 0);
    if (open == 0) return i + 1;
  }
  return 0;
}

// Removes the group that `text` starts with, and returns what it holds.
std::string take_group(std::string_view& text) {
  const std::size_t length = group_length(text);
  const std::string_view inside = text.substr(1, length - 2);
  text.remove_prefix(length);
  return maths_from_latex(inside);
}

std::string_view command_name(std::string_view text) {
  const std::string_view rest = text.substr(1);
  return rest.substr(0, rest.find_first_not_of(kCommandLetters));
}

// Without brackets, a/2b could be read in two ways.
std::string as_operand(const std::string& maths) {
  const bool is_number = maths.find_first_not_of("0123456789.") == std::string::npos;
  const bool is_name = maths.find_first_of(" +-/") == std::string::npos &&
                       characters_of(maths.substr(0, maths.find_first_of("^_"))).size() == 1;
  return is_number || is_name ? maths : "(" + maths + ")";
}

// Removes the command that `text` starts with, and returns what it stands for.
std::string take_command(std::string_view& text) {
  const std::string_view whole = text.substr(0, latex_command_length(text));
  const std::string_view name = command_name(text);
  text.remove_prefix(1 + name.size());
  if (const auto symbol = latex_symbols().find(name); symbol != latex_symbols().end())
    return std::string(symbol->second);
  const std::size_t first = group_length(text);
  if (first > 0 && name.ends_with("frac") && group_length(text.substr(first)) > 0) {
    const std::string above = as_operand(take_group(text));
    return above + "/" + as_operand(take_group(text));
  }
  if (first > 0 && name == "sqrt") return "√" + as_operand(take_group(text));
  if (first > 0 && (name == "text" || name == "operatorname" || name.starts_with("math"))) return take_group(text);
  text.remove_prefix(whole.size() - 1 - name.size());
  return std::string(whole);
}

}  // namespace

std::size_t latex_command_length(std::string_view text) {
  if (!text.starts_with('\\') || command_name(text).empty()) return 0;
  std::size_t length = 1 + command_name(text).size();
  while (const std::size_t group = group_length(text.substr(length))) length += group;
  return length;
}

std::string maths_from_latex(std::string_view maths) {
  std::string marks;
  while (!maths.empty()) {
    if (latex_command_length(maths) > 0) {
      marks += take_command(maths);
      continue;
    }
    const char sign = maths.front();
    marks += sign;
    maths.remove_prefix(1);
    if ((sign == '^' || sign == '_') && group_length(maths) > 0) marks += "(" + take_group(maths) + ")";
  }
  return marks;
}

}  // namespace dikkat
