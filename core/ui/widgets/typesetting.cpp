#include "ui/widgets/typesetting.hpp"

#include <algorithm>

#include "text/numbers.hpp"

namespace dikkat {
namespace {

// In ems. A fraction's rule lies on the axis, which is the height of a minus sign.
constexpr float kAscent = 0.78F;
constexpr float kDescent = 0.22F;
constexpr float kAxis = 0.31F;

struct MathsStyle {
  Font font;
  float least_size = 0;
  bool display = false;
  bool is_script = false;

  MathsStyle smaller(float factor, bool script) const {
    return {{std::max(std::round(font.size * factor * 2) / 2, least_size), font.bold},
            least_size,
            false,
            script || is_script};
  }
  MathsStyle for_scripts() const { return smaller(0.76F, true); }
};

Typeset typeset(const Formula& formula, const MathsStyle& style);

Typeset typeset_text(const std::string& text, Font font) {
  return {text_width(text, font), kAscent * font.size, kDescent * font.size, {{{}, text, font}}};
}

void place_centred(Typeset& whole, const Typeset& part, float width, float y) {
  whole.place(part, {(width - part.width) / 2, y});
}

// In eighteenths of an em, as TeX has them.
float space_between(const Formula& left, const Formula& right) {
  const auto is_function = [](const Formula& one) {
    const bool has_scripts = one.kind == Formula::kScripts || one.kind == Formula::kLimits;
    const Formula::Kind kind = has_scripts ? one.parts[0].kind : one.kind;
    return kind == Formula::kFunction || kind == Formula::kLarge;
  };
  if (left.kind == Formula::kSign)
    return left.text == "," || left.text == ";" || (left.text == ")" && is_function(right)) ? 4 : 0;
  const bool is_bracket = right.kind == Formula::kSign || right.kind == Formula::kFenced;
  const bool is_spaced = left.kind == Formula::kOperator || right.kind == Formula::kOperator;
  return !is_spaced && !is_bracket && (is_function(left) || is_function(right)) ? 3 : 0;
}

void append_part(Typeset& row, const std::vector<Formula>& parts, int i, const MathsStyle& style) {
  if (i > 0 && !style.is_script) row.width += space_between(parts[i - 1], parts[i]) * style.font.size / 18;
  row.append(typeset(parts[i], style));
}

Typeset typeset_fraction(const Formula& formula, const MathsStyle& style) {
  const float em = style.font.size;
  const MathsStyle inner = style.smaller(style.display ? 1 : 0.88F, false);
  const Typeset top = typeset(formula.parts[0], inner);
  const Typeset bottom = typeset(formula.parts[1], inner);
  const float width = std::max(top.width, bottom.width) + 0.5F * em;
  const float rule = -std::round(kAxis * em) - 0.5F;
  Typeset result{.width = width, .strokes = {{{0.12F * em, rule}, {width - 0.12F * em, rule}}}};
  place_centred(result, top, width, rule - 0.12F * em - top.below);
  place_centred(result, bottom, width, rule + 0.2F * em + bottom.above);
  return result;
}

Typeset typeset_root(const Formula& formula, const MathsStyle& style) {
  const float em = style.font.size;
  const Typeset inside = typeset(formula.parts[0], style);
  const Typeset degree = typeset(formula.parts[1], style.for_scripts());
  const float left = std::max(degree.width - 0.3F * em, 0.0F) + 0.08F * em;
  const float top = -std::round(inside.above + 0.12F * em) - 0.5F;
  const float foot = inside.below - 0.1F * em;
  const float end = left + 0.8F * em + inside.width;
  Typeset result{.width = end + 0.05F * em, .above = 1 - top};
  result.strokes = {{{left, foot - 0.38F * em},
                     {left + 0.14F * em, foot - 0.46F * em},
                     {left + 0.34F * em, foot},
                     {left + 0.62F * em, top},
                     {end, top}}};
  result.place(degree, {0, foot - 0.62F * em});
  result.place(inside, {left + 0.7F * em, 0});
  return result;
}

Typeset typeset_scripts(const Formula& formula, const MathsStyle& style) {
  const float em = style.font.size;
  const Typeset base = typeset(formula.parts[0], style);
  const Typeset index = typeset(formula.parts[1], style.for_scripts());
  const Typeset power = typeset(formula.parts[2], style.for_scripts());
  Typeset result;
  if (formula.kind == Formula::kLimits && style.display) {
    const float width = std::max({base.width, index.width, power.width});
    place_centred(result, base, width, 0);
    place_centred(result, index, width, base.below + index.above);
    place_centred(result, power, width, -base.above - power.below);
    return result;
  }
  const float raised = std::max({base.above - 0.4F * em, 0.38F * em, power.below + 0.15F * em});
  float lowered = std::max({base.below, 0.22F * em, index.above - 0.5F * em});
  if (power.width > 0) lowered = std::max(lowered, index.above + power.below - raised);
  result.append(base);
  if (index.width > 0) result.place(index, {base.width + 0.5F, lowered});
  if (power.width > 0) result.place(power, {base.width + 0.5F, -raised});
  return result;
}

Typeset typeset_accent(const Formula& formula, const MathsStyle& style) {
  const float em = style.font.size;
  Typeset result = typeset(formula.parts[0], style);
  const bool is_low = plain_text(formula.parts[0]).find_first_not_of("acegmnopqrsuvwxyz") == std::string::npos;
  const float y = -std::round(result.above + (is_low ? -0.08F : 0.14F) * em) - 0.5F;
  const float middle = result.width / 2;
  const float half = std::max(middle - 0.06F * em, 0.2F * em);
  const float rise = 0.12F * em;
  const Point left(middle - half, y);
  const Point right(middle + half, y);
  const std::string& mark = formula.text;
  if (mark == "^") result.strokes.push_back({left, {middle, y - 1.5F * rise}, right});
  if (mark == "¯" || mark == "→") result.strokes.push_back({left, right});
  if (mark == "→") result.strokes.push_back({right - Point(rise, rise), right, right - Point(rise, -rise)});
  if (mark == "~")
    result.strokes.push_back({left, {middle - half / 2, y - rise}, {middle + half / 2, y}, right - Point(0, rise)});
  if (mark == "˙") result.place(typeset_text(".", style.font), {middle - text_width(".", style.font) / 2, y});
  result.above = std::max(result.above, 1.5F * rise - y);
  return result;
}

// The lines of an opening sign, in a square from (0, 0) to (1, 1). A closing one is its mirror image.
std::vector<std::vector<Point>> fence_strokes(const std::string& sign) {
  if (sign == "[" || sign == "]") return {{{1, 0}, {0.2F, 0}, {0.2F, 1}, {1, 1}}};
  if (sign == "⌊" || sign == "⌋") return {{{0.2F, 0}, {0.2F, 1}, {1, 1}}};
  if (sign == "⌈" || sign == "⌉") return {{{1, 0}, {0.2F, 0}, {0.2F, 1}}};
  if (sign == "⟨" || sign == "⟩") return {{{1, 0}, {0, 0.5F}, {1, 1}}};
  if (sign == "{" || sign == "}")
    return {{{1.1F, 0}, {0.5F, 0.06F}, {0.5F, 0.44F}, {-0.1F, 0.5F}, {0.5F, 0.56F}, {0.5F, 0.94F}, {1.1F, 1}}};
  if (sign == "|") return {{{0.5F, 0}, {0.5F, 1}}};
  if (sign == "‖") return {{{0.1F, 0}, {0.1F, 1}}, {{0.9F, 0}, {0.9F, 1}}};
  std::vector<Point> bow;
  for (int i = -8; i <= 8; ++i) bow.emplace_back(real(i * i) / 64, 0.5F + real(i) / 16);
  return {bow};
}

Typeset typeset_fence(const std::string& sign, const Typeset& inside, Font font) {
  if (sign.empty()) return {};
  if (inside.above + inside.below < 1.45F * font.size) return typeset_text(sign, font);
  const bool closes = std::string_view(")]}⟩⌋⌉").find(sign) != std::string_view::npos;
  const float width = 0.3F * font.size;
  Typeset result{width + 4, inside.above + 1, inside.below + 1, {}, fence_strokes(sign)};
  for (std::vector<Point>& stroke : result.strokes) {
    for (Point& point : stroke)
      point = {2 + width * (closes ? 1 - point.x : point.x), point.y * (result.above + result.below) - result.above};
  }
  return result;
}

Typeset typeset_table(const Formula& formula, const MathsStyle& style) {
  const float em = style.font.size;
  const bool is_aligned = formula.text == "rl";
  MathsStyle inner = style;
  inner.display = style.display && is_aligned;
  std::vector<std::vector<Typeset>> cells;
  std::vector<float> widths;
  for (const Formula& row : formula.parts) {
    cells.emplace_back();
    widths.resize(std::max(widths.size(), row.parts.size()));
    for (int i = 0; i < count_of(row.parts); ++i)
      widths[i] = std::max(widths[i], cells.back().emplace_back(typeset(row.parts[i], inner)).width);
  }
  Typeset grid;
  for (const std::vector<Typeset>& row : cells) {
    Typeset line;
    float left = 0.1F * em;
    for (int i = 0; i < count_of(row); ++i) {
      const float side = real(std::string_view("lcr").find(formula.text[i % formula.text.size()])) / 2;
      line.place(row[i], {left + side * (widths[i] - row[i].width), 0});
      left += widths[i] + (is_aligned && i % 2 == 0 ? 0 : 0.9F * em);
    }
    grid.place(line, {0, grid.below + (grid.below > 0 ? 0.3F * em : 0) + line.above});
  }
  Typeset result{.width = grid.width + 0.1F * em};
  const float top = -kAxis * em - grid.below / 2;
  result.place(grid, {0, top});
  return result;
}

Typeset typeset(const Formula& formula, const MathsStyle& style) {
  const Font font = style.font.bolder(style.font.bold || formula.bold);
  Typeset result;
  switch (formula.kind) {
    case Formula::kRow:
    case Formula::kValue:
      for (int i = 0; i < count_of(formula.parts); ++i) append_part(result, formula.parts, i, style);
      return result;
    case Formula::kOperator:
      result.width = style.is_script ? 0 : 0.24F * font.size;
      result.append(typeset_text(formula.text, font));
      result.width += style.is_script ? 0 : 0.24F * font.size;
      return result;
    case Formula::kLarge: {
      // The bundled font has the Greek capitals, which stand on the baseline.
      const Font large{std::round(font.size * (style.display ? 1.7F : 1.2F))};
      Typeset sign = typeset_text(formula.text == "∑" ? "Σ" : (formula.text == "∏" ? "Π" : formula.text), large);
      sign.below = 0.08F * large.size;
      result.place(sign, {0, 0.36F * large.size - kAxis * font.size});
      return result;
    }
    case Formula::kSpace: return {static_cast<float>(parse_number(formula.text).value_or(0)) * font.size / 18};
    case Formula::kFraction: return typeset_fraction(formula, style);
    case Formula::kRoot: return typeset_root(formula, style);
    case Formula::kScripts:
    case Formula::kLimits: return typeset_scripts(formula, style);
    case Formula::kAccent: return typeset_accent(formula, style);
    case Formula::kTable: return typeset_table(formula, style);
    case Formula::kFenced: {
      const Typeset inside = typeset(formula.parts[1], style);
      result.append(typeset_fence(formula.parts[0].text, inside, font));
      result.append(inside);
      result.append(typeset_fence(formula.parts[2].text, inside, font));
      return result;
    }
    default: return typeset_text(formula.text, font);
  }
}

// A line may break after an operator or a wide space.
std::vector<Typeset> pieces_in(const Formula& formula, const MathsStyle& style) {
  std::vector<Typeset> pieces(1);
  for (int i = 0; i < count_of(formula.parts); ++i) {
    const Formula::Kind before = i > 0 ? formula.parts[i - 1].kind : Formula::kRow;
    if (before == Formula::kOperator || before == Formula::kSpace) pieces.emplace_back();
    append_part(pieces.back(), formula.parts, i, style);
  }
  return pieces;
}

}  // namespace

void Typeset::place(const Typeset& part, Point at) {
  for (Letters run : part.letters) {
    run.baseline = run.baseline + at;
    letters.push_back(std::move(run));
  }
  // Whole pixels keep a rule sharp.
  for (std::vector<Point> stroke : part.strokes) {
    for (Point& point : stroke) point = point + Point(at.x, std::round(at.y));
    strokes.push_back(std::move(stroke));
  }
  width = std::max(width, at.x + part.width);
  above = std::max(above, part.above - at.y);
  below = std::max(below, part.below + at.y);
}

void Typeset::paint(Painter& paint, Point origin, Color color) const {
  for (const Letters& run : letters)
    paint.text(floored(origin + run.baseline + Point(0.5F, 0.5F - baseline_of(run.font))), run.text, run.font, color,
               false);
  for (std::vector<Point> stroke : strokes) {
    for (Point& point : stroke) point = point + floored(origin);
    paint.polyline(stroke, color, 1.1F);
  }
}

std::vector<Typeset> typeset_pieces(const Formula& formula, Font font, bool display, float width) {
  constexpr float kSmallest = 7;
  const MathsStyle style{font, font::kTiny.size, display};
  std::vector<Typeset> pieces = pieces_in(formula, style);
  const float widest = std::ranges::max_element(pieces, {}, &Typeset::width)->width;
  if (widest <= width) return pieces;
  const float size = std::max(std::floor(font.size * 0.96F * width / widest * 2) / 2, kSmallest);
  return pieces_in(formula, {{size, font.bold}, std::floor(size * 0.76F), display});
}

}  // namespace dikkat
