#include "text/rich_text.hpp"

#include <cctype>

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
      // The braces of a LaTeX command name no live value.
      if (const std::size_t command = latex_command_length(ahead)) add(ahead.substr(0, used = command), style);
      if (used == 0 && marked_) used = style.maths ? read_level(ahead, style) : read_mark(ahead, style);
      if (used == 0) add(ahead.substr(0, used = 1), style);
      source.remove_prefix(used);
    }
  }

  RichText spans;

 private:
  void add(std::string_view text, const Span& style) {
    const Span* last = spans.empty() ? nullptr : &spans.back();
    if (last == nullptr || last->is_reference || style.is_reference || last->strong != style.strong ||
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
    std::string_view mark = ahead.starts_with("$$") ? "$$" : "$";
    if (ahead.starts_with("**") && !style.strong) mark = "**";
    const std::size_t close = ahead.starts_with(mark) ? ahead.find(mark, mark.size() + 1) : kNowhere;
    // So "$5 or $6" and "2 ** 3 ** 4" stay as they are.
    if (close == kNowhere || ahead[mark.size()] == ' ' || ahead[close - 1] == ' ') return 0;
    const std::size_t end = close + mark.size();
    if (mark == "$" && end < ahead.size() && std::isdigit(static_cast<unsigned char>(ahead[end])) != 0) return 0;
    (mark == "**" ? style.strong : style.maths) = true;
    const std::string_view inside = ahead.substr(mark.size(), close - mark.size());
    read(style.maths ? maths_from_latex(inside) : std::string(inside), style);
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
