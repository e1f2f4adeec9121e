#include "format/json.hpp"

#include "text/numbers.hpp"

namespace dikkat {
namespace {

// An object is searched key by key, so a huge one would take quadratic time to read.
constexpr int kMostKeys = 10'000;

// Reads the text once without building anything, to refuse what is too deep or too wide.
class LimitCheck : public Json::json_sax_t {
 public:
  explicit LimitCheck(std::string subject) : subject_(std::move(subject)) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return descend(); }
  bool start_array(std::size_t /*size*/) override { return descend(); }
  bool end_object() override { return depth_-- > 0; }
  bool end_array() override { return depth_-- > 0; }
  bool key(string_t& /*name*/) override {
    if (++keys_ > kMostKeys) throw Refusal(subject_, "too-many-keys", {{"most", std::to_string(kMostKeys)}});
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view detail = error.what();
    throw Refusal(subject_, "json", {{"detail", excerpt(detail.substr(detail.find("] ") + 2), 160)}});
  }

 private:
  bool descend() {
    if (++depth_ > limit::kSceneDepth) {
      throw Refusal(subject_, "too-deep", {{"most", std::to_string(limit::kSceneDepth)}});
    }
    return true;
  }

  std::string subject_;
  int depth_ = 0;
  int keys_ = 0;
};

void expect(bool holds, const Parameter& parameter, const Json& json) {
  if (!holds) throw wrong_value(parameter, json.dump());
}

double number_from_json(const Parameter& parameter, const Json& json) {
  expect(json.is_number(), parameter, json);
  // 2^53 + 1 would round to the largest seed.
  expect(!json.is_number_unsigned() || json.get<std::uint64_t>() <= 1ULL << 53U, parameter, json);
  return json.get<double>();
}

void read_row(const Parameter& parameter, const Json& json, const Matrix& matrix, int row) {
  for (int column = 0; column < matrix.columns(); ++column) {
    const double entry = number_from_json(parameter, json[column]);
    expect(entry >= parameter.low && entry <= parameter.high, parameter, json[column]);
    matrix(row, column) = static_cast<float>(entry);
  }
}

Matrix matrix_from_json(const Parameter& parameter, const Json& json) {
  expect(json.is_array(), parameter, json);
  if (parameter.kind != Kind::kMatrix) {
    Matrix vector(1, count_of(json));
    read_row(parameter, json, vector, 0);
    return vector;
  }
  expect(!json.empty(), parameter, json);
  for (int row = 0; row < count_of(json); ++row) {
    expect(json[row].is_array(), parameter, json[row]);
    if (json[row].size() == json[0].size()) continue;
    throw Refusal(parameter.name, "ragged",
                  {{"row", std::to_string(row + 1)},
                   {"got", std::to_string(json[row].size())},
                   {"want", std::to_string(json[0].size())}});
  }
  Matrix matrix(count_of(json), count_of(json[0]));
  for (int row = 0; row < matrix.rows(); ++row) read_row(parameter, json[row], matrix, row);
  return matrix;
}

Json number_to_json(double number) {
  const bool whole = number == std::floor(number);
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json row_to_json(const Matrix& matrix, int row) {
  Json list = Json::array();
  // Through text, so that 0.3f is written as 0.3.
  for (int column = 0; column < matrix.columns(); ++column) {
    list.push_back(number_to_json(std::stod(exact_text(matrix(row, column)))));
  }
  return list;
}

}  // namespace

Json parse_json(std::string_view text, const std::string& subject) {
  if (text.size() > limit::kSceneBytes) throw Refusal(subject, "too-large");
  if (!is_utf8(text)) throw Refusal(subject, "encoding");
  LimitCheck limits(subject);
  Json::sax_parse(text, &limits);
  return Json::parse(text);
}

Value value_from_json(const Parameter& parameter, const Json& json) {
  if (parameter.structured) return json.dump();
  if (parameter.is_number()) return number_from_json(parameter, json);
  switch (parameter.kind) {
    case Kind::kFlag: expect(json.is_boolean(), parameter, json); return json.get<bool>();
    case Kind::kChoice:
    case Kind::kText: expect(json.is_string(), parameter, json); return json.get<std::string>();
    case Kind::kWords:
    case Kind::kLines:
      expect(json.is_array(), parameter, json);
      for (const Json& word : json) expect(word.is_string(), parameter, word);
      return json.get<Words>();
    default: return matrix_from_json(parameter, json);
  }
}

Json value_to_json(const Parameter& parameter, const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* number = std::get_if<double>(&value)) return number_to_json(*number);
  if (const auto* text = std::get_if<std::string>(&value))
    return parameter.structured ? Json::parse(*text) : Json(*text);
  if (const auto* words = std::get_if<Words>(&value)) return *words;
  const auto& matrix = std::get<Matrix>(value);
  if (parameter.kind != Kind::kMatrix) return row_to_json(matrix, 0);
  Json rows = Json::array();
  for (int row = 0; row < matrix.rows(); ++row) rows.push_back(row_to_json(matrix, row));
  return rows;
}

}  // namespace dikkat
