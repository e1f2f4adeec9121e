#include "library/response.hpp"

#include <algorithm>

#include "files/safetensors.hpp"
#include "text/json_reader.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

// Calls `visit` with the fields that an operation's text holds, in order. Then come `partial`, unless it is 0,
// any frequencies as a list that ends with the gain, and its inputs.
template <class AnyOperation, class Visit>
void with_fields(AnyOperation& of, Visit visit) {
  visit(of.name, of.kind, of.planes, of.rows, of.columns, of.heads, of.group, of.head_width, of.first, of.activation,
        of.epsilon, of.base, of.scaled);
}

}  // namespace

Matrix row_of(const std::vector<int>& numbers) {
  Matrix row(1, count_of(numbers));
  std::ranges::transform(numbers, row.data(), [](int number) { return static_cast<float>(number); });
  return row;
}

std::string operation_text(const Operation& operation) {
  Json json = Json::array();
  with_fields(operation, [&](const auto&... fields) { (json.push_back(fields), ...); });
  if (operation.partial > 0) json.push_back(operation.partial);
  if (!operation.frequencies.empty()) {
    Json& scaling = json.emplace_back();
    for (const float frequency : operation.frequencies.flat()) scaling.push_back(frequency);
    scaling.push_back(operation.gain);
  }
  for (const std::string& input : operation.inputs) json.push_back(input);
  return json.dump();
}

std::string encode_tensors(const Tensors& tensors) {
  DataFile file;
  for (const auto& [name, data] : tensors) {
    file.arrays[name] = {{data.values.rows(), data.values.columns()}, data.values};
    file.words[name] = data.words;
  }
  return write_safetensors(file);
}

Tensors decode_tensors(std::string_view bytes) {
  const SharedFile file = read_safetensors("response", bytes);
  Tensors tensors;
  for (const auto& [name, array] : file->arrays) tensors[name].values = array.values;
  for (const auto& [name, words] : file->words) tensors[name].words = words;
  return tensors;
}

Matrix Response::matrix(const std::string& name) const {
  return tensors.contains(name) ? tensors.at(name).values : Matrix();
}

std::vector<int> Response::integers(const std::string& name) const {
  const Matrix numbers = matrix(name);
  return {numbers.data(), numbers.data() + numbers.size()};
}

Words Response::words(const std::string& name) const {
  return tensors.contains(name) ? tensors.at(name).words : Words();
}

Words Response::tokens(const std::string& name) const {
  Words all = words(name);
  for (std::string& token : all) token = bytes_of_hex(token);
  return all;
}

std::vector<Operation> Response::operations(const std::string& name) const {
  std::vector<Operation> all;
  for (const std::string& text : words(name)) {
    const Json json = parse_json(text, "operation");
    std::size_t at = 0;
    Operation& operation = all.emplace_back();
    with_fields(operation, [&](auto&... fields) { (json.at(at++).get_to(fields), ...); });
    if (at < json.size() && json.at(at).is_number()) json.at(at++).get_to(operation.partial);
    if (at < json.size() && json.at(at).is_array()) {
      const Json& scaling = json.at(at++);
      operation.frequencies = Matrix(1, count_of(scaling) - 1);
      for (int pair = 0; pair < operation.frequencies.size(); ++pair) operation.frequencies(0, pair) = scaling.at(pair);
      operation.gain = scaling.back();
    }
    while (at < json.size()) operation.inputs.push_back(json.at(at++));
  }
  return all;
}

}  // namespace dikkat
