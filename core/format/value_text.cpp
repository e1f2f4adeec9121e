#include "format/value_text.hpp"

#include "format/json.hpp"
#include "library/catalogue.hpp"
#include "scene/edits.hpp"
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

// "_3" is three gaps.
void append_entry(Json& row, const Parameter& parameter, const std::string& entry) {
  const int gaps = entry.starts_with('_') && parameter.is_drawn() ? parse_indices(Words{entry.substr(1)}).front() : 0;
  if (gaps < 1 || gaps > limit::kVocabulary) {
    row.push_back(number_from_text(parameter, entry));
  } else {
    row.insert(row.end(), gaps, nullptr);
  }
}

std::string row_text(std::span<const float> row) {
  Words entries;
  for (auto entry = row.begin(); entry != row.end();) {
    const auto gaps = static_cast<int>(std::find_if_not(entry, row.end(), is_gap) - entry);
    entries.push_back(gaps > 0 ? "_" + std::to_string(gaps) : exact_text(*entry));
    entry += std::max(gaps, 1);
  }
  return join(entries, ",");
}

// Rows end at a semicolon or a new line, and numbers at a comma or a space.
Value matrix_from_text(const Parameter& parameter, std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::ranges::replace(text, ';', parameter.kind == Kind::kMatrix ? '\n' : ' ');
  Json rows = Json::array();
  std::size_t cells = 0;
  for (const std::string& line : parameter.kind == Kind::kMatrix ? split(text, '\n') : Words{text}) {
    Json row = Json::array();
    for (const std::string& entry : split_at_spaces(line)) {
      append_entry(row, parameter, entry);
      // A few characters can stand for many gaps.
      if (cells + row.size() > limit::kSceneBytes / 2) throw Refusal(parameter.name, "too-large");
    }
    cells += row.size();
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

// The end of the last line is no line of its own.
Words running_text_lines(std::string_view text) {
  if (trimmed(text).empty()) return {};
  Words lines = split(replaced(text, "\r\n", "\n"), '\n');
  if (lines.back().empty()) lines.pop_back();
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
  for (int row = 0; row < matrix.rows(); ++row) rows.push_back(row_text(matrix.row(row)));
  return join(rows, ";");
}

Value value_from_plain_text(const Parameter& parameter, std::string_view text) {
  if (text.size() > limit::kSceneBytes) throw Refusal(parameter.name, "too-large");
  if (!is_utf8(text)) throw Refusal(parameter.name, "encoding");
  if (parameter.or_name && !parse_number(text)) return std::string(trimmed(text));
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
    case Kind::kLines: return parameter.most_characters > 0 ? running_text_lines(text) : lines_from_text(text);
    case Kind::kFile: throw wrong_value(parameter, "");
    default: return matrix_from_text(parameter, std::string(text));
  }
}

Value value_from_typed_text(const Parameter& parameter, std::string_view text) {
  Value value = value_from_plain_text(parameter, text);
  if (parameter.name == "model" && parameter.kind == Kind::kText) return model_named_by(text);
  if (!parameter.is_number()) return value;
  // Three digits after a mark may be thousands. After a point they are taken as decimals, where those are allowed.
  const std::string_view typed = trimmed(text);
  const std::size_t mark = typed.find_first_of(parameter.kind == Kind::kReal ? "," : ",.");
  const double size = std::abs(std::get<double>(value));
  const bool three_digits = mark != std::string_view::npos && typed.size() == mark + 4 &&
                            typed.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
  if (!three_digits || size < 1 || size >= 1000) return value;
  throw Refusal(parameter.name, "thousands",
                {{"got", std::string(typed)},
                 {"small", exact_text(std::get<double>(value))},
                 {"large", std::string(typed).erase(mark, 1)}});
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
