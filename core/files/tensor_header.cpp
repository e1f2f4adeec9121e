#include "files/tensor_header.hpp"

#include <cstring>
#include <numeric>

#include "base/refusal.hpp"
#include "text/json_reader.hpp"
#include "text/limits.hpp"

namespace dikkat {
namespace {

bool is_list_of_sizes(const Json& json) {
  return json.is_array() &&
         std::ranges::all_of(json, [](const Json& item) { return item.is_number_unsigned() && item < 0x1p53; });
}

TensorEntry read_entry(const std::string& file, const std::string& name, const Json& entry) {
  const auto field = [&](const char* key) { return entry.is_object() ? entry.value(key, Json()) : Json(); };
  const Json type = field("dtype");
  const Json shape = field("shape");
  const Json offsets = field("data_offsets");
  if (!is_list_of_sizes(shape) || !is_list_of_sizes(offsets) || offsets.size() != 2 || offsets[0] > offsets[1])
    throw Refusal(file, "tensor-entry", {{"tensor", excerpt(name)}});
  return {name, type.is_string() ? type.get<std::string>() : "", shape.get<std::vector<double>>(), offsets[0],
          offsets[1]};
}

}  // namespace

double TensorEntry::count() const { return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies()); }

std::size_t tensor_header_size(const std::string& file, std::string_view start) {
  std::uint64_t size = 0;
  if (start.size() >= sizeof size) std::memcpy(&size, start.data(), sizeof size);
  if (size == 0 || size > limit::kSceneBytes) throw Refusal(file, "not-safetensors");
  return static_cast<std::size_t>(size);
}

TensorHeader read_tensor_header(const std::string& file, std::string_view json) {
  if (!json.starts_with('{')) throw Refusal(file, "not-safetensors");
  const Json fields = parse_json(json, file);
  TensorHeader header;
  for (const auto& [key, entry] : fields.items()) {
    if (key != "__metadata__") {
      header.entries.push_back(read_entry(file, key, entry));
      continue;
    }
    for (const auto& [topic, note] : entry.items()) {
      if (!note.is_string()) throw Refusal(file, "not-safetensors");
      header.notes[topic] = note;
    }
  }
  return header;
}

std::string write_tensor_header(const TensorHeader& header) {
  Json fields = Json::object();
  for (const auto& [topic, note] : header.notes) fields["__metadata__"][topic] = note;
  for (const TensorEntry& entry : header.entries) {
    Json& json = fields[entry.name];
    json["dtype"] = entry.type;
    json["shape"] = std::vector<std::uint64_t>(entry.shape.begin(), entry.shape.end());
    json["data_offsets"] = std::vector{entry.begin, entry.end};
  }
  std::string json = fields.dump();
  json.resize((json.size() + 7) / 8 * 8, ' ');
  const std::uint64_t size = json.size();
  return std::string(reinterpret_cast<const char*>(&size), sizeof size) + json;
}

}  // namespace dikkat
