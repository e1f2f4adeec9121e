#include "library/answer.hpp"

#include <algorithm>

#include "text/json_reader.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

// Calls `visit` with the fields that cross, in order.
template <class AnyOperation, class Visit>
void with_fields(AnyOperation& of, Visit visit) {
  visit(of.name, of.kind, of.planes, of.rows, of.columns, of.heads, of.group, of.head_width, of.first, of.activation,
        of.epsilon, of.base, of.scaled);
}

Words list_in(const DataFile& answer, const std::string& name) {
  return answer.words.contains(name) ? answer.words.at(name) : Words();
}

}  // namespace

void put(DataFile& answer, const std::string& name, const Matrix& values) {
  answer.arrays[name] = {{values.rows(), values.columns()}, values};
}

void put_ids(DataFile& answer, const std::string& name, const std::vector<int>& ids) {
  const Matrix row(1, count_of(ids));
  std::ranges::transform(ids, row.data(), [](int id) { return static_cast<float>(id); });
  put(answer, name, row);
}

void put_operation(DataFile& answer, const Operation& operation) {
  Json json = Json::array();
  with_fields(operation, [&](const auto&... fields) { (json.push_back(fields), ...); });
  for (const std::string& input : operation.inputs) json.push_back(input);
  answer.words["operations"].push_back(json.dump());
}

Matrix matrix_in(const DataFile& answer, const std::string& name) {
  return answer.arrays.contains(name) ? answer.arrays.at(name).values : Matrix();
}

std::vector<int> ids_in(const DataFile& answer, const std::string& name) {
  const Matrix row = matrix_in(answer, name);
  return {row.data(), row.data() + row.size()};
}

Words bytes_in(const DataFile& answer, const std::string& name) {
  Words all = list_in(answer, name);
  for (std::string& token : all) token = bytes_of_hex(token);
  return all;
}

std::vector<Operation> operations_in(const DataFile& answer) {
  std::vector<Operation> operations;
  for (const std::string& text : list_in(answer, "operations")) {
    const Json json = parse_json(text, "operation");
    std::size_t at = 0;
    Operation& operation = operations.emplace_back();
    with_fields(operation, [&](auto&... fields) { (json.at(at++).get_to(fields), ...); });
    while (at < json.size()) operation.inputs.push_back(json.at(at++));
  }
  return operations;
}

}  // namespace dikkat
