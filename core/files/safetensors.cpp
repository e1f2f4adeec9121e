#include "files/safetensors.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "base/refusal.hpp"
#include "files/half.hpp"
#include "text/json_reader.hpp"

namespace dikkat {
namespace {

bool is_list_of(const Json& json, bool (Json::*kind)() const noexcept) {
  return json.is_array() && std::ranges::all_of(json, [&](const Json& item) { return (item.*kind)(); });
}

// Nothing for a tensor that is empty, or of another type.
// `room` is how many bytes are still unclaimed, so that tensors which overlap cannot multiply the memory taken.
std::optional<DataFile::Array> read_array(const std::string& file, const std::string& name, const Json& entry,
                                          std::string_view data, std::size_t& room) {
  const auto misfit = [&] { return Refusal(file, "tensor-entry", {{"tensor", excerpt(name)}}); };
  const auto field = [&](const char* key) { return entry.is_object() ? entry.value(key, Json()) : Json(); };
  const Json type = field("dtype");
  const Json shape = field("shape");
  const Json offsets = field("data_offsets");
  if (!is_list_of(shape, &Json::is_number_unsigned) || !is_list_of(offsets, &Json::is_number_unsigned) ||
      offsets.size() != 2)
    throw misfit();
  if (type != "F32" && type != "F16" && type != "BF16") return std::nullopt;

  const std::size_t width = type == "F32" ? 4 : 2;
  const double begin = offsets[0];
  const double length = offsets[1].get<double>() - begin;
  double size = 1;
  for (const Json& side : shape) size *= side.get<double>();
  if (size == 0) return std::nullopt;
  if (length != size * static_cast<double>(width) || begin + length > static_cast<double>(data.size()) ||
      length > static_cast<double>(room))
    throw misfit();
  room -= static_cast<std::size_t>(length);

  DataFile::Array array{shape.get<std::vector<int>>()};
  const int columns = array.shape.empty() ? 1 : array.shape.back();
  array.values = Matrix::uninitialized(static_cast<int>(size) / columns, columns);
  const char* next = data.data() + static_cast<std::size_t>(begin);
  const bool half = type == "F16";
  for (float& value : array.values.flat()) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, std::exchange(next, next + width), width);
    value = half ? from_half(static_cast<std::uint16_t>(bits)) : std::bit_cast<float>(width == 4 ? bits : bits << 16U);
  }
  return array;
}

Words read_note(const std::string& file, const Json& note) {
  if (!note.is_string()) throw Refusal(file, "not-safetensors");
  const auto& text = note.get_ref<const std::string&>();
  const std::string_view content = trimmed(text);
  const bool listed = content.starts_with('[') && trimmed(content.substr(1)).starts_with('"');
  const Json list = listed ? parse_json(content, file) : Json();
  return is_list_of(list, &Json::is_string) ? list.get<Words>() : Words{text};
}

}  // namespace

SharedFile read_safetensors(const std::string& name, std::string_view bytes, Report* report) {
  if (bytes.size() > kLargestTensorFile)
    throw Refusal(name, "file-too-large", {{"most", std::to_string(kLargestTensorFile >> 20U)}});
  std::uint64_t header_size = 0;
  if (bytes.size() <= sizeof header_size) throw Refusal(name, "not-safetensors");
  std::memcpy(&header_size, bytes.data(), sizeof header_size);
  bytes.remove_prefix(sizeof header_size);
  if (header_size > bytes.size() || !bytes.starts_with('{')) throw Refusal(name, "not-safetensors");

  const Json header = parse_json(bytes.substr(0, static_cast<std::size_t>(header_size)), name);
  const std::string_view data = bytes.substr(static_cast<std::size_t>(header_size));
  std::size_t room = data.size();
  DataFile file{.name = name};
  Words unused;
  for (const auto& [key, entry] : header.items()) {
    if (key == "__metadata__") {
      for (const auto& [topic, note] : entry.items()) file.words[topic] = read_note(name, note);
    } else if (std::optional<DataFile::Array> array = read_array(name, key, entry, data, room)) {
      file.arrays[key] = std::move(*array);
    } else {
      unused.push_back(key);
    }
  }
  if (file.arrays.empty() && !unused.empty()) throw Refusal(name, "tensor-type", {{"tensor", excerpt(unused[0])}});
  if (report != nullptr) {
    Words names;
    for (const auto& entry : file.arrays) names.push_back(entry.first);
    report->say_first("tensors", {{"names", excerpt(join(names, ", "), 80)}});
    if (!unused.empty()) report->say("tensors-left-out", {{"names", excerpt(join(unused, ", "), 80)}});
  }
  return std::make_shared<const DataFile>(std::move(file));
}

}  // namespace dikkat
