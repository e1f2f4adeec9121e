#include "format/value_text.hpp"

#include "format/json.hpp"
#include "text/numbers.hpp"
#include "text/tokens.hpp"

namespace dikkat {
namespace {

double number_from_text(const Parameter& parameter, std::string_view text) {
  const std::optional<double> number = parse_number(text);
  // 2^53 + 1 would round to the largest seed.
  if (!number || (*number == limit::kSeed && trimmed(text) != exact_text(*number))) {
    throw wrong_value(parameter, std::string(text));
  }
  return *number;
}

// Rows end at a semicolon or a new line, and numbers at a comma or a space.
Value matrix_from_text(const Parameter& parameter, std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::ranges::replace(text, ';', parameter.kind == Kind::kMatrix ? '\n' : ' ');
  Json rows = Json::array();
  for (const std::string& line : parameter.kind == Kind::kMatrix ? split(text, '\n') : Words{text}) {
    Json row = Json::array();
    for (const std::string& entry : split_at_spaces(line)) row.push_back(number_from_text(parameter, entry));
    if (!row.empty() || parameter.kind != Kind::kMatrix) rows.push_back(std::move(row));
  }
  return value_from_json(parameter, parameter.kind == Kind::kMatrix ? rows : rows[0]);
}

Words lines_from_text(std::string_view text) {
  Words lines;
  for (const std::string& line : split(text, '\n')) {
    if (const std::string_view content = trimmed(line); !content.empty()) lines.emplace_back(content);
  }
  return lines;
}

// "[CLS] the cat" is a sentence, and ["did not", "say"] is JSON.
bool is_json_list(const Parameter& parameter, std::string_view text) {
  if (std::holds_alternative<Matrix>(parameter.fallback)) return trimmed(text).starts_with('[');
  return std::holds_alternative<Words>(parameter.fallback) && trimmed(text).starts_with('[') && Json::accept(text);
}

}  // namespace

std::string plain_text(const Parameter& parameter, const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return exact_text(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* words = std::get_if<Words>(&value)) return join(*words, parameter.kind == Kind::kLines ? "\n" : " ");
  if (const auto* file = std::get_if<SharedFile>(&value)) return *file ? (*file)->name : "";
  const auto& matrix = std::get<Matrix>(value);
  Words rows;
  for (int row = 0; row < matrix.rows(); ++row) {
    Words entries;
    for (int column = 0; column < matrix.columns(); ++column) entries.push_back(exact_text(matrix(row, column)));
    rows.push_back(join(entries, ","));
  }
  return join(rows, ";");
}

Value value_from_plain_text(const Parameter& parameter, std::string_view text) {
  if (text.size() > limit::kSceneBytes) throw Refusal(parameter.name, "too-large");
  if (!is_utf8(text)) throw Refusal(parameter.name, "encoding");
  if (parameter.is_number()) return number_from_text(parameter, text);
  switch (parameter.kind) {
    case Kind::kFlag: {
      const std::string word = lower_case(trimmed(text), false);
      if (word != "true" && word != "false" && word != "1" && word != "0") throw wrong_value(parameter, word);
      return word == "true" || word == "1";
    }
    case Kind::kChoice: return std::string(trimmed(text));
    case Kind::kText: return std::string(text);
    case Kind::kWords: return sentence_tokens(text);
    case Kind::kLines: return lines_from_text(text);
    case Kind::kFile: throw wrong_value(parameter, "");
    default: return matrix_from_text(parameter, std::string(text));
  }
}

std::string value_to_text(const Parameter& parameter, const Value& value) {
  std::string plain = plain_text(parameter, value);
  if (!std::holds_alternative<Words>(value)) return plain;
  const bool survives = !is_json_list(parameter, plain) && value_from_plain_text(parameter, plain) == value;
  return survives ? plain : value_to_json(parameter, value).dump();
}

Value value_from_text(const Parameter& parameter, std::string_view text) {
  return is_json_list(parameter, text) ? value_from_json(parameter, parse_json(text, parameter.name))
                                       : value_from_plain_text(parameter, text);
}

}  // namespace dikkat
