#include "text/latex_maths.hpp"

#include <algorithm>
#include <map>

#include "base/refusal.hpp"
#include "text/latex_symbols.hpp"
#include "text/unicode.hpp"

namespace dikkat {
namespace {

constexpr std::string_view kCommandLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kDecimalDigits = "0123456789";
constexpr int kDeepestGroup = 16;

// With both braces. 0 unless `text` starts with a group that is closed.
std::size_t group_length(std::string_view text) {
  int open = 0;
  for (std::size_t i = 0; text.starts_with('{') && i < text.size() && open <= kDeepestGroup; ++i) {
    open += (text[i] == '{' ? 1 : 0) - (text[i] == '}' ? 1 : 0);
    if (open == 0) return i + 1;
    if (text[i] == '\\') ++i;
  }
  return 0;
}

// The letters after the backslash that `text` starts with.
std::string_view command_name(std::string_view text) {
  const std::string_view rest = text.substr(1);
  return rest.substr(0, rest.find_first_not_of(kCommandLetters));
}

bool is_one_of(std::string_view word, std::string_view list) {
  return (" " + std::string(list) + " ").find(" " + std::string(word) + " ") != std::string::npos;
}

bool may_name_value(std::string_view text) {
  return text.size() > 1 && text[0] >= 'a' && text[0] <= 'z' &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-#%") == std::string_view::npos;
}

Formula in_bold(Formula formula) {
  formula.bold = true;
  for (Formula& part : formula.parts) part = in_bold(std::move(part));
  return formula;
}

Formula fenced(const std::string& opening, Formula inside, const std::string& closing) {
  return {Formula::kFenced, "", {{Formula::kSign, opening}, std::move(inside), {Formula::kSign, closing}}};
}

class LatexReader {
 public:
  explicit LatexReader(std::string_view source) : rest_(source) {}

  Formula whole() {
    Formula lines = table("rl");
    if (!rest_.empty()) throw Refusal(rest_.starts_with('}') ? "}" : "\\" + command(), "latex-unopened");
    const std::vector<Formula>& rows = lines.parts;
    if (rows.size() == 1 && rows[0].parts.size() == 1) return rows[0].parts[0];
    return {.parts = {std::move(lines)}};
  }

 private:
  bool at(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    const bool is_word = token.size() > 2;
    return rest_.starts_with(token) && (!is_word || command_name(rest_) == token.substr(1));
  }

  bool take(std::string_view token) {
    const bool found = at(token);
    if (found) rest_.remove_prefix(token.size());
    return found;
  }

  bool at_end_of_row() { return at("}") || at("&") || at("\\\\") || at("\\right") || at("\\end") || rest_.empty(); }

  std::string character() {
    const std::string_view from = rest_;
    if (!rest_.empty()) take_character(rest_);
    return std::string(from.substr(0, from.size() - rest_.size()));
  }

  // A word or one other character, after the backslash.
  std::string command() {
    const std::string name(command_name(rest_));
    rest_.remove_prefix(1 + name.size());
    return name.empty() ? character() : name;
  }

  // It ends before `closing` too, if that is given.
  Formula row(std::string_view closing = {}) {
    Formula result;
    std::vector<Formula>& parts = result.parts;
    while (!at_end_of_row() && (closing.empty() || !at(closing))) {
      Formula next = at("^") || at("_") ? Formula() : atom();
      const bool has_no_left =
          parts.empty() ? !is_later_cell_
                        : parts.back().kind == Formula::kOperator ||
                              (parts.back().kind == Formula::kSign && is_one_of(parts.back().text, "( [ { , ;"));
      if (next.kind == Formula::kOperator && has_no_left && is_one_of(next.text, "− + ± *")) next.kind = Formula::kSign;
      const bool follows_modifier =
          next.is_empty() && next.text.empty() && !parts.empty() && parts.back().kind != Formula::kScripts;
      // In "\sum\limits_i" the index belongs to the sum.
      if (follows_modifier && (at("^") || at("_"))) {
        next = std::move(parts.back());
        parts.pop_back();
      }
      next = with_scripts(std::move(next));
      if (!next.is_empty()) parts.push_back(std::move(next));
    }
    return result;
  }

  Formula with_scripts(Formula base) {
    if (!at("^") && !at("_")) return base;
    const bool has_limits = (base.kind == Formula::kLarge && base.text != "∫") ||
                            (base.kind == Formula::kFunction && is_one_of(base.text, "max min argmax argmin lim"));
    Formula scripts{has_limits ? Formula::kLimits : Formula::kScripts, "", {std::move(base), {}, {}}};
    while (at("^") || at("_")) {
      const std::string mark = character();
      Formula& script = scripts.parts[mark == "_" ? 1 : 2];
      if (!script.is_empty()) throw Refusal(mark, "latex-twice");
      script = argument(mark);
    }
    return scripts;
  }

  Formula inside(const std::string& opening, std::string_view closing) {
    if (++depth_ > kDeepestGroup) throw Refusal(opening, "latex-deep");
    const bool was_later_cell = std::exchange(is_later_cell_, false);
    Formula result = row(closing);
    if (!take(closing)) throw Refusal(opening, "latex-open");
    is_later_cell_ = was_later_cell;
    --depth_;
    return result;
  }

  // A group, or else one token: "\frac12" is a half.
  Formula argument(const std::string& of) {
    if (take("{")) return inside("{", "}");
    if (at_end_of_row() || at("^") || at("_")) throw Refusal(of, "latex-argument");
    // A lesson's plain maths groups a power or an index by brackets, and may be mixed with LaTeX.
    if (of.size() == 1 && take("(")) return inside("(", ")");
    if (kDecimalDigits.find(rest_[0]) != std::string_view::npos) return {Formula::kNumber, character()};
    if (++depth_ > kDeepestGroup) throw Refusal(of, "latex-deep");
    Formula token = atom();
    --depth_;
    if (token.kind == Formula::kOperator) token.kind = Formula::kSign;
    return token;
  }

  std::string verbatim_argument(const std::string& of) {
    if (!at("{")) return plain_text(argument(of));
    const std::size_t length = group_length(rest_);
    if (length == 0) throw Refusal("{", "latex-open");
    std::string text(rest_.substr(1, length - 2));
    rest_.remove_prefix(length);
    for (const std::string escaped : {"_", "%", "&", "#", "$", " "}) text = replaced(text, "\\" + escaped, escaped);
    if (const std::size_t slash = text.find('\\'); slash != std::string::npos)
      throw Refusal("\\" + std::string(command_name(text.substr(slash))), "latex-in-text");
    return text;
  }

  Formula atom() {
    if (at("\\")) return of_command(command());
    if (at("{")) {
      const std::string_view content = rest_.substr(1, std::max<std::size_t>(group_length(rest_), 2) - 2);
      rest_.remove_prefix(1);
      if (!may_name_value(content)) return inside("{", "}");
      Formula value{Formula::kValue, std::string(content), {{Formula::kText, std::string(content)}}};
      refusal_from([&] { value.parts = {LatexReader(content).whole()}; });
      rest_.remove_prefix(content.size() + 1);
      return value;
    }
    if (kDecimalDigits.find(rest_[0]) != std::string_view::npos) {
      const std::string number(rest_.substr(0, rest_.find_first_not_of("0123456789.")));
      rest_.remove_prefix(number.size());
      return {Formula::kNumber, number};
    }
    const std::string sign = character();
    if (sign == "~") return *latex_symbol(" ");
    if (sign == "-" || sign == "'") return {sign == "-" ? Formula::kOperator : Formula::kSign, sign == "-" ? "−" : "′"};
    if (is_one_of(sign, "+ − = < > * : × · ÷ ± ≤ ≥ ≠ ≈ →")) return {Formula::kOperator, sign};
    return {is_letter_or_digit(characters_of(sign).front()) ? Formula::kName : Formula::kSign, sign};
  }

  std::string delimiter(const std::string& of) {
    const std::string sign = argument(of).text;
    if (!is_one_of(sign, "( ) [ ] { } | ‖ ⟨ ⟩ ⌊ ⌋ ⌈ ⌉ .")) throw Refusal(of, "latex-argument");
    return sign == "." ? "" : sign;
  }

  Formula of_command(const std::string& name) {
    static const std::map<std::string_view, const char*> accents{{"hat", "^"},       {"widehat", "^"}, {"bar", "¯"},
                                                                 {"overline", "¯"},  {"vec", "→"},     {"tilde", "~"},
                                                                 {"widetilde", "~"}, {"dot", "˙"}};
    static const std::map<std::string, const char*> number_sets{
        {"R", "ℝ"}, {"N", "ℕ"}, {"Z", "ℤ"}, {"Q", "ℚ"}, {"C", "ℂ"}};
    const std::string typed = "\\" + name;
    if (const Formula* symbol = latex_symbol(name)) return *symbol;
    if (const auto accent = accents.find(name); accent != accents.end())
      return {Formula::kAccent, accent->second, {argument(typed)}};
    if (is_one_of(name, "frac dfrac tfrac cfrac")) return {Formula::kFraction, "", {argument(typed), argument(typed)}};
    if (name == "binom")
      return fenced("(", {Formula::kTable, "c", {{.parts = {argument(typed)}}, {.parts = {argument(typed)}}}}, ")");
    if (name == "sqrt") {
      Formula degree = take("[") ? inside("[", "]") : Formula();
      return {Formula::kRoot, "", {argument(typed), std::move(degree)}};
    }
    if (is_one_of(name, "text textrm textit texttt textbf mbox"))
      return {Formula::kText, verbatim_argument(typed), {}, name == "textbf"};
    if (name == "operatorname") {
      take("*");
      return {Formula::kFunction, plain_text(argument(typed))};
    }
    if (is_one_of(name, "mathbf boldsymbol bm")) return in_bold(argument(typed));
    if (is_one_of(name, "mathit mathcal mathscr")) return argument(typed);
    if (is_one_of(name, "mathrm mathsf mathtt mathbb")) {
      Formula content = argument(typed);
      const std::string letters = plain_text(content);
      if (name == "mathbb" && number_sets.contains(letters)) return {Formula::kName, number_sets.at(letters)};
      const bool is_word = letters.find_first_not_of(kCommandLetters) == std::string::npos;
      return is_word ? Formula{Formula::kText, letters, {}, name == "mathbb"} : content;
    }
    if (name == "left") {
      const std::string opening = delimiter(typed);
      Formula content = inside(typed, "\\right");
      return fenced(opening, std::move(content), delimiter("\\right"));
    }
    if (name == "begin") return environment(verbatim_argument(typed));
    throw Refusal(excerpt(typed), "latex-command");
  }

  Formula table(const std::string& alignment) {
    Formula result{Formula::kTable, alignment};
    do {  // NOLINT(*-avoid-do-while)
      Formula cells;
      do {  // NOLINT(*-avoid-do-while)
        is_later_cell_ = !cells.parts.empty() && alignment == "rl";
        cells.parts.push_back(row());
      } while (take("&"));
      // A line break may end the last row.
      if (cells.parts.size() > 1 || !cells.parts[0].is_empty() || result.parts.empty())
        result.parts.push_back(std::move(cells));
    } while (take("\\\\"));
    is_later_cell_ = false;
    return result;
  }

  Formula environment(const std::string& name) {
    // The opening sign, the closing one, and the columns' alignment.
    static const std::map<std::string, std::string_view> kinds{
        {"matrix", "  c"},    {"smallmatrix", "  c"}, {"pmatrix", "( ) c"}, {"bmatrix", "[ ] c"}, {"Bmatrix", "{ } c"},
        {"vmatrix", "| | c"}, {"Vmatrix", "‖ ‖ c"},   {"cases", "{  l"},    {"array", "  c"},     {"aligned", "  rl"},
        {"align", "  rl"},    {"split", "  rl"},      {"equation", "  c"},  {"gather", "  c"}};
    const std::string typed = "\\begin{" + excerpt(name) + "}";
    const auto kind = kinds.find(replaced(name, "*", ""));
    if (kind == kinds.end()) throw Refusal(typed, "latex-command");
    if (++depth_ > kDeepestGroup) throw Refusal(typed, "latex-deep");
    Words form = split(kind->second, ' ');
    if (name == "array") form[2] = replaced(verbatim_argument(typed), " ", "");
    if (form[2].empty() || form[2].find_first_not_of("lcr") != std::string::npos)
      throw Refusal(typed + "{" + excerpt(form[2]) + "}", "latex-command");
    Formula cells = table(form[2]);
    if (!take("\\end") || verbatim_argument("\\end") != name) throw Refusal(typed, "latex-open");
    --depth_;
    if (!form[0].empty()) return fenced(form[0], std::move(cells), form[1]);
    return cells.parts.size() == 1 && cells.parts[0].parts.size() == 1 ? cells.parts[0].parts[0] : cells;
  }

  std::string_view rest_;
  int depth_ = 0;
  bool is_later_cell_ = false;  // of an aligned line, where a sign at the start still has something to its left
};

}  // namespace

Formula parse_latex(std::string_view maths) {
  Formula formula = LatexReader(maths).whole();
  // A line can break only between the parts of the outermost row.
  while (formula.parts.size() == 1 && formula.parts[0].kind == Formula::kRow) formula = Formula(formula.parts[0]);
  return formula;
}

std::size_t latex_command_length(std::string_view text) {
  if (!text.starts_with('\\') || command_name(text).empty()) return 0;
  std::size_t length = 1 + command_name(text).size();
  while (const std::size_t group = group_length(text.substr(length))) length += group;
  return length;
}

}  // namespace dikkat
