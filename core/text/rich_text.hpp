// A lesson's text, in runs of one style. It is data: nothing in it is ever read as HTML.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"
#include "text/formula.hpp"

namespace dikkat {

struct Span {
  std::string text;
  bool strong = false;
  bool maths = false;
  int level = 0;              // 1 for a power, −1 for an index
  bool is_reference = false;  // `text` names a live value
  std::string link;           // an http or https address
  std::string term;           // an entry of the glossary
  // LaTeX, which `text` then has on one line. With `display` it has a line of its own.
  std::shared_ptr<const Formula> formula;
  bool display = false;
  std::shared_ptr<const Message> problem;  // why this LaTeX is shown as it was typed
};

using RichText = std::vector<Span>;

// Finds each {reference}; and with `marked`, **strong**, $x^2 + x_(i+1)$, LaTeX and [text](https://address).
// A mark that is not closed is plain text.
RichText parse_rich_text(std::string_view source, bool marked);
std::string without_styles(const RichText& text);

}  // namespace dikkat
