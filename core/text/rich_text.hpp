// A lesson's text, in runs of one style. It is data: nothing in it is ever read as HTML.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dikkat {

struct Span {
  std::string text;
  bool strong = false;
  bool maths = false;
  int level = 0;              // 1 for a power, −1 for an index
  bool is_reference = false;  // `text` names a live value
  std::string link;           // an http or https address
  std::string term;           // an entry of the glossary
};

using RichText = std::vector<Span>;

// Finds each {reference}; and with `marked`, **strong**, $x^2 + x_(i+1)$ and [text](https://address).
// A mark that is not closed is plain text.
RichText parse_rich_text(std::string_view source, bool marked);
std::string without_styles(const RichText& text);

}  // namespace dikkat
