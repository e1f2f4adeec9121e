#include "files/safetensors.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "lessons/refusal.hpp"
#include "text/json_reader.hpp"

namespace dikkat {
namespace {

float from_half(std::uint16_t bits) {
  const unsigned magnitude = bits & 0x7FFFU;
  // Shifted into a float's place, a half is 2^112 too small, subnormals included.
  const float value = magnitude >= 0x7C00U ? kInfinity : std::bit_cast<float>(magnitude << 13U) * 0x1p112F;
  return (bits & 0x8000U) != 0 ? -value : value;
}

bool is_list_of(const Json& json, bool (Json::*kind)() const noexcept) {
  return json.is_array() && std::ranges::all_of(json, [&](const Json& item) { return (item.*kind)(); });
}

// `room` is how many bytes are still unclaimed, so that tensors which overlap cannot multiply the memory taken.
DataFile::Array read_array(const std::string& file, const std::string& name, const Json& entry, std::string_view data,
                           std::size_t& room) {
  const auto refusal = [&](const char* reason) { return Refusal(file, reason, {{"tensor", excerpt(name)}}); };
  const auto field = [&](const char* key) { return entry.is_object() ? entry.value(key, Json()) : Json(); };
  const Json type = field("dtype");
  const Json shape = field("shape");
  const Json offsets = field("data_offsets");
  if (!is_list_of(shape, &Json::is_number_unsigned) || !is_list_of(offsets, &Json::is_number_unsigned) ||
      offsets.size() != 2)
    throw refusal("tensor-entry");
  if (type != "F32" && type != "F16" && type != "BF16") throw refusal("tensor-type");

  const std::size_t width = type == "F32" ? 4 : 2;
  const double begin = offsets[0];
  const double length = offsets[1].get<double>() - begin;
  double size = 1;
  for (const Json& side : shape) size *= side.get<double>();
  if (size < 1 || length != size * static_cast<double>(width) || begin + length > static_cast<double>(data.size()) ||
      length > static_cast<double>(room))
    throw refusal("tensor-entry");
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
  const Json list = text.starts_with("[\"") ? parse_json(text, file) : Json();
  return is_list_of(list, &Json::is_string) ? list.get<Words>() : Words{text};
}

}  // namespace

SharedFile read_safetensors(const std::string& name, std::string_view bytes) {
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
  for (const auto& [key, entry] : header.items()) {
    if (key != "__metadata__") {
      file.arrays[key] = read_array(name, key, entry, data, room);
      continue;
    }
    for (const auto& [topic, note] : entry.items()) file.words[topic] = read_note(name, note);
  }
  return std::make_shared<const DataFile>(std::move(file));
}

}  // namespace dikkat
