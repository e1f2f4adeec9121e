// A formula as a tree, which the canvas typesets and the text view writes as MathML.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace dikkat {

struct Formula {
  // web/text-view/maths.js has the same order.
  enum Kind {
    kRow,
    kName,  // `text` is one letter
    kNumber,
    kFunction,  // such as "softmax"
    kText,
    kSign,      // a bracket, a comma or the minus of a negative number, with no space around it
    kOperator,  // such as + or =
    kLarge,     // such as ∑
    kSpace,     // `text` is its width, in eighteenths of an em
    kFraction,  // parts: above, below
    kRoot,      // parts: what is under it, its degree
    kScripts,   // parts: base, index, power. An absent one is an empty row
    kLimits,    // the same, but under and over the base when the formula has a line of its own
    kAccent,    // `text` is the mark over its one part
    kFenced,    // parts: an opening kSign, the inside, a closing kSign. Either sign may be empty
    kTable,     // each part is a row of cells. `text` has l, c or r for each column, and repeats
    kValue,     // `text` may name a live value. If it does not, the parts are a row
  };

  Kind kind = kRow;
  std::string text;
  std::vector<Formula> parts;
  bool bold = false;

  bool is_empty() const { return kind == kRow && parts.empty(); }
};

// On one line, for a title or a spreadsheet: "(a + b)/2".
std::string plain_text(const Formula& formula);

// Each kValue that `value_of` knows becomes that text.
Formula with_values(Formula formula, const std::function<std::optional<std::string>(const std::string&)>& value_of);

}  // namespace dikkat
