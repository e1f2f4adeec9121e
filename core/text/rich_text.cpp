#include "text/rich_text.hpp"

#include <cctype>

#include "base/refusal.hpp"
#include "text/latex_maths.hpp"
#include "text/unicode.hpp"

namespace dikkat {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
// A closing mark is looked for no further, so that a long text full of opening ones is still read quickly.
constexpr std::size_t kLongestMarked = 2000;

// Of the first opening one.
std::size_t closing_bracket(std::string_view text) {
  int open = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++open;
    if (text[i] == ')' && --open == 0) return i;
  }
  return kNowhere;
}

class RichReader {
 public:
  explicit RichReader(bool marked) : marked_(marked) {}

  void read(std::string_view source, const Span& style) {
    while (!source.empty()) {
      const std::string_view ahead = source.substr(0, kLongestMarked);
      std::size_t used = ahead.starts_with('{') ? read_reference(ahead, style) : 0;
      if (used == 0 && marked_) used = style.maths ? read_level(ahead, style) : read_mark(ahead, style);
      if (used == 0) used = read_bare_command(ahead, style);
      if (used == 0) add(ahead.substr(0, used = 1), style);
      source.remove_prefix(used);
    }
  }

  RichText spans;

 private:
  void add(std::string_view text, const Span& style) {
    const Span* last = spans.empty() ? nullptr : &spans.back();
    const auto stands_alone = [](const Span& span) { return span.is_reference || span.formula || span.problem; };
    if (last == nullptr || stands_alone(*last) || stands_alone(style) || last->strong != style.strong ||
        last->maths != style.maths || last->level != style.level || last->link != style.link)
      spans.push_back(style);
    spans.back().text += text;
  }

  // Each of these returns how many bytes it took.
  std::size_t read_reference(std::string_view ahead, Span style) {
    const std::size_t close = ahead.find('}');
    if (close == kNowhere) return 0;
    style.is_reference = ahead.find('{', 1) > close;
    add(style.is_reference ? ahead.substr(1, close - 1) : ahead.substr(0, close + 1), style);
    return close + 1;
  }

  // The braces of a LaTeX command name no live value.
  std::size_t read_bare_command(std::string_view ahead, Span style) {
    const std::string_view command = ahead.substr(0, latex_command_length(ahead));
    if (marked_ && command.find('{') != kNowhere)
      style.problem = std::make_shared<const Message>(Refusal(excerpt(command), "latex-bare").message());
    if (!command.empty()) add(command, style);
    return command.size();
  }

  // `ahead` starts with the formula and its marks, which take `length` bytes.
  std::size_t read_latex(std::string_view ahead, std::size_t length, std::string_view latex, bool display, Span style) {
    style.maths = true;
    if (const auto why = refusal_from([&] { style.formula = std::make_shared<const Formula>(parse_latex(latex)); })) {
      style.problem = std::make_shared<const Message>(*why);
      add(ahead.substr(0, length), style);
      return length;
    }
    style.display = display;
    add(trimmed(plain_text(*style.formula)), style);
    return display ? std::min(ahead.find_first_not_of(" \r\n", length), ahead.size()) : length;
  }

  // \( \), \[ \], $$ $$, and an environment that stands in the text.
  std::size_t read_latex_marks(std::string_view ahead, const Span& style) {
    if (ahead.starts_with("\\begin{")) {
      const std::string ending = "\\end" + std::string(ahead.substr(6, ahead.find('}') - 5));
      const std::size_t close = ahead.find(ending);
      return close == kNowhere
                 ? 0
                 : read_latex(ahead, close + ending.size(), ahead.substr(0, close + ending.size()), true, style);
    }
    for (const auto& [opening, closing] : {std::pair("\\(", "\\)"), {"\\[", "\\]"}, {"$$", "$$"}}) {
      const std::size_t close = ahead.starts_with(opening) ? ahead.find(closing, 3) : kNowhere;
      if (close != kNowhere) return read_latex(ahead, close + 2, ahead.substr(2, close - 2), ahead[1] != '(', style);
    }
    return 0;
  }

  std::size_t read_level(std::string_view ahead, Span style) {
    if (style.level != 0 || ahead.size() < 2 || (ahead[0] != '^' && ahead[0] != '_')) return 0;
    style.level = ahead[0] == '^' ? 1 : -1;
    if (const std::size_t close = closing_bracket(ahead); ahead[1] == '(' && close != kNowhere) {
      read(ahead.substr(2, close - 2), style);
      return close + 1;
    }
    std::string_view rest = ahead.substr(1);
    take_character(rest);
    add(ahead.substr(1, ahead.size() - rest.size() - 1), style);
    return ahead.size() - rest.size();
  }

  std::size_t read_mark(std::string_view ahead, Span style) {
    if (ahead.starts_with('[')) return style.link.empty() ? read_link(ahead, style) : 0;
    if (const std::size_t used = read_latex_marks(ahead, style)) return used;
    const std::string_view mark = ahead.starts_with("**") && !style.strong ? "**" : "$";
    const std::size_t close = ahead.starts_with(mark) ? ahead.find(mark, mark.size() + 1) : kNowhere;
    if (close == kNowhere) return 0;
    const std::size_t end = close + mark.size();
    const std::string_view inside = ahead.substr(mark.size(), close - mark.size());
    if (mark == "$" &&
        (inside.find('\\') != kNowhere || inside.find("^{") != kNowhere || inside.find("_{") != kNowhere))
      return read_latex(ahead, end, inside, false, style);
    // So "$5 or $6" and "2 ** 3 ** 4" stay as they are.
    if (inside.starts_with(' ') || inside.ends_with(' ')) return 0;
    if (mark == "$" && end < ahead.size() && std::isdigit(static_cast<unsigned char>(ahead[end])) != 0) return 0;
    (mark == "**" ? style.strong : style.maths) = true;
    read(inside, style);
    return end;
  }

  std::size_t read_link(std::string_view ahead, Span style) {
    const std::size_t middle = ahead.find_first_of("[]", 1);
    if (middle == kNowhere) return 0;
    const std::string_view tail = ahead.substr(middle);
    if (!tail.starts_with("](https://") && !tail.starts_with("](http://")) return 0;
    // An address may hold brackets of its own, as Wikipedia's do.
    int open = 0;
    for (std::size_t i = 1; i < tail.size() && static_cast<unsigned char>(tail[i]) > ' '; ++i) {
      open += (tail[i] == '(' ? 1 : 0) - (tail[i] == ')' ? 1 : 0);
      if (open > 0) continue;
      style.link = tail.substr(2, i - 2);
      read(ahead.substr(1, middle - 1), style);
      return middle + i + 1;
    }
    return 0;
  }

  bool marked_;
};

}  // namespace

RichText parse_rich_text(std::string_view source, bool marked) {
  RichReader reader(marked);
  reader.read(source, {});
  return std::move(reader.spans);
}

std::string without_styles(const RichText& text) {
  std::string plain;
  for (const Span& span : text) plain += span.text;
  return plain;
}

}  // namespace dikkat
