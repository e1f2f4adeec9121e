#include "scene/parameter.hpp"

#include <algorithm>
#include <cmath>

#include "scene/edits.hpp"
#include "scene/params.hpp"
#include "text/numbers.hpp"

namespace dikkat {

Parameter Parameter::at(Place where) && {
  place = where;
  return std::move(*this);
}

Parameter Parameter::for_display(Place where) && {
  display_only = true;
  return std::move(*this).at(where);
}

Parameter Parameter::sliding(double from, double to, bool logarithmic) && {
  slider = {from, to, logarithmic};
  return std::move(*this);
}

Parameter Parameter::playing(double steps_per_second) && {
  play_rate = steps_per_second;
  return std::move(*this);
}

Parameter Parameter::when(const std::string& choice, const std::string& is) && {
  applies = [choice, is](const Params& params) { return params.text(choice) == is; };
  return std::move(*this);
}

Parameter Parameter::up_to(const std::string& size) && {
  ceiling = [size](const Params& params) { return params.size(size); };
  return std::move(*this);
}

Parameter Parameter::filled_by(Matrix (*make)(const Params&)) && {
  fill = make;
  return std::move(*this);
}

Parameter Parameter::defaults_by(std::string choice, std::vector<Value> values) && {
  default_chooser = std::move(choice);
  defaults = std::move(values);
  return std::move(*this);
}

Parameter Parameter::defaulting_to(std::string other) && {
  default_from = std::move(other);
  return std::move(*this);
}

Parameter Parameter::setting_shape() && {
  sets_shape = true;
  return std::move(*this);
}

namespace param {
namespace {

Parameter make(std::string name, Kind kind, Value fallback, double low = -limit::kNumber,
               double high = limit::kNumber) {
  return {.name = std::move(name), .kind = kind, .fallback = std::move(fallback), .low = low, .high = high};
}

}  // namespace

Parameter flag(std::string name, bool fallback) { return make(std::move(name), Kind::kFlag, fallback); }

Parameter integer(std::string name, int fallback, int low, int high) {
  return make(std::move(name), Kind::kInteger, static_cast<double>(fallback), low, high);
}

Parameter seed(std::string name, int fallback) {
  return make(std::move(name), Kind::kSeed, static_cast<double>(fallback), 0, limit::kSeed);
}

Parameter real(std::string name, double fallback, double low, double high) {
  return make(std::move(name), Kind::kReal, fallback, low, high);
}

Parameter choice(std::string name, Words choices, const std::string& fallback) {
  Parameter result = make(std::move(name), Kind::kChoice, fallback.empty() ? choices.front() : fallback);
  result.choices = std::move(choices);
  return result;
}

Parameter text(std::string name, std::string fallback) {
  return make(std::move(name), Kind::kText, std::move(fallback));
}

Parameter words(std::string name, Words fallback, int fewest, int most) {
  return make(std::move(name), Kind::kWords, std::move(fallback), fewest, most);
}

Parameter lines(std::string name, Words fallback, int most) {
  return make(std::move(name), Kind::kLines, std::move(fallback), 0, most);
}

Parameter file(std::string name, FileFormat format) {
  Parameter result = make(std::move(name), Kind::kFile, SharedFile());
  result.file_format = format;
  return result;
}

Parameter indices(std::string name, std::string of) {
  Parameter result = make(std::move(name), Kind::kIndices, Matrix(1, 0), 0, limit::kTokens - 1);
  result.columns = std::move(of);
  return result;
}

Parameter vector(std::string name, std::string length) {
  Parameter result = matrix(std::move(name), "", std::move(length));
  result.kind = Kind::kVector;
  return result;
}

Parameter matrix(std::string name, std::string rows, std::string columns) {
  Parameter result = make(std::move(name), Kind::kMatrix, Matrix()).at(Place::kInFigure);
  result.rows = std::move(rows);
  result.columns = std::move(columns);
  return result;
}

}  // namespace param

namespace {

std::string expectation(const Parameter& parameter) {
  switch (parameter.kind) {
    case Kind::kFlag: return "flag";
    case Kind::kInteger:
    case Kind::kSeed: return "integer";
    case Kind::kReal: return "real";
    case Kind::kChoice: return "choice";
    case Kind::kText: return "text";
    case Kind::kWords: return parameter.low == parameter.high ? "exact-words" : "words";
    case Kind::kLines: return "lines";
    case Kind::kIndices: return "indices";
    case Kind::kVector: return "vector";
    case Kind::kFile: return "file-only";
    case Kind::kMatrix: break;
  }
  return parameter.binary ? "binary" : "matrix";
}

void check_number(const Parameter& parameter, double number) {
  const bool whole = parameter.binary || (parameter.kind != Kind::kReal && !parameter.is_table());
  const bool in_range = number >= parameter.low && number <= parameter.high;
  if (!in_range || (whole && number != std::floor(number))) throw wrong_value(parameter, exact_text(number));
}

void check_text(const Parameter& parameter, const std::string& text) {
  if (!is_utf8(text) || text.find('\0') != std::string::npos) throw Refusal(parameter.name, "encoding");
}

}  // namespace

Refusal wrong_value(const Parameter& parameter, const std::string& got) {
  return {parameter.name,
          expectation(parameter),
          {{"low", exact_text(parameter.low)},
           {"high", exact_text(parameter.high)},
           {"choices", join(parameter.choices, ", ")},
           {"got", excerpt(got)}}};
}

void check_value(const Parameter& parameter, const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    check_number(parameter, *number);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    check_text(parameter, *text);
    if (parameter.kind == Kind::kChoice && std::ranges::count(parameter.choices, *text) == 0) {
      throw wrong_value(parameter, *text);
    }
  } else if (const auto* words = std::get_if<Words>(&value)) {
    if (count_of(*words) < parameter.low || count_of(*words) > parameter.high) {
      throw wrong_value(parameter, std::to_string(words->size()));
    }
    for (const std::string& word : *words) check_text(parameter, word);
  } else if (const auto* matrix = std::get_if<Matrix>(&value)) {
    if (parameter.is_table() && matrix->empty()) throw wrong_value(parameter, "[]");
    for (const float entry : matrix->flat()) {
      if (!is_gap(entry) || !parameter.is_drawn()) check_number(parameter, entry);
    }
  }
}

}  // namespace dikkat
