#include "text/formula.hpp"

#include "text/unicode.hpp"

namespace dikkat {
namespace {

// Without brackets, a/2b could be read in two ways.
std::string as_operand(const Formula& formula) {
  const bool is_row = formula.kind == Formula::kRow;
  if (is_row && formula.parts.size() == 1) return as_operand(formula.parts.front());
  return is_row || formula.kind == Formula::kFraction ? "(" + plain_text(formula) + ")" : plain_text(formula);
}

std::string joined_parts(const Formula& formula, std::string_view separator) {
  Words texts;
  for (const Formula& part : formula.parts) texts.push_back(plain_text(part));
  return join(texts, separator);
}

}  // namespace

std::string plain_text(const Formula& formula) {
  const std::vector<Formula>& parts = formula.parts;
  const auto script = [&](const char* mark, int part) {
    return parts[part].is_empty() ? "" : mark + as_operand(parts[part]);
  };
  switch (formula.kind) {
    case Formula::kRow:
    case Formula::kValue:
    case Formula::kFenced: return joined_parts(formula, "");
    case Formula::kOperator: return " " + formula.text + " ";
    case Formula::kSpace: return " ";
    case Formula::kFraction: return as_operand(parts[0]) + "/" + as_operand(parts[1]);
    case Formula::kRoot: return script("^", 1) + "√" + as_operand(parts[0]);
    case Formula::kScripts:
    case Formula::kLimits: return plain_text(parts[0]) + script("_", 1) + script("^", 2);
    case Formula::kAccent: return as_operand(parts[0]) + formula.text;
    case Formula::kTable: {
      Words rows;
      for (const Formula& row : parts) rows.push_back(joined_parts(row, ", "));
      return join(rows, "; ");
    }
    default: return formula.text;
  }
}

Formula with_values(Formula formula, const std::function<std::optional<std::string>(const std::string&)>& value_of) {
  if (const auto value = formula.kind == Formula::kValue ? value_of(formula.text) : std::nullopt)
    return {Formula::kText, *value};
  for (Formula& part : formula.parts) part = with_values(std::move(part), value_of);
  return formula;
}

}  // namespace dikkat
