#include "files/safetensors.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "base/refusal.hpp"
#include "files/half.hpp"
#include "files/tensor_header.hpp"
#include "text/json_reader.hpp"

namespace dikkat {
namespace {

// Nothing for a tensor that is empty, or of another type.
// `room` is how many bytes are still unclaimed, so that tensors which overlap cannot multiply the memory taken.
std::optional<DataFile::Array> read_array(const std::string& file, const TensorEntry& entry, std::string_view data,
                                          std::size_t& room) {
  const std::string& type = entry.type;
  const double size = entry.count();
  if ((type != "F32" && type != "F16" && type != "BF16") || size == 0) return std::nullopt;

  const std::size_t width = type == "F32" ? 4 : 2;
  const std::uint64_t length = entry.end - entry.begin;
  if (static_cast<double>(length) != size * static_cast<double>(width) || entry.end > data.size() || length > room)
    throw Refusal(file, "tensor-entry", {{"tensor", excerpt(entry.name)}});
  room -= static_cast<std::size_t>(length);

  DataFile::Array array{std::vector<int>(entry.shape.begin(), entry.shape.end())};
  const int columns = array.shape.empty() ? 1 : array.shape.back();
  array.values = Matrix::uninitialized(static_cast<int>(size) / columns, columns);
  const char* next = data.data() + static_cast<std::size_t>(entry.begin);
  if (width == 4) {
    std::memcpy(array.values.data(), next, static_cast<std::size_t>(length));
    return array;
  }
  const bool half = type == "F16";
  for (float& value : array.values.flat()) {
    std::uint16_t bits = 0;
    std::memcpy(&bits, std::exchange(next, next + width), sizeof bits);
    value = half ? from_half(bits) : std::bit_cast<float>(std::uint32_t{bits} << 16U);
  }
  return array;
}

Words read_note(const std::string& file, const std::string& text) {
  const std::string_view content = trimmed(text);
  const bool listed = content.starts_with('[') && trimmed(content.substr(1)).starts_with('"');
  const Json list = listed ? parse_json(content, file) : Json();
  return listed && std::ranges::all_of(list, &Json::is_string) ? list.get<Words>() : Words{text};
}

}  // namespace

SharedFile read_safetensors(const std::string& name, std::string_view bytes, Report* report) {
  if (bytes.size() > kLargestTensorFile)
    throw Refusal(name, "file-too-large", {{"most", std::to_string(kLargestTensorFile >> 20U)}});
  const std::size_t header_size = tensor_header_size(name, bytes);
  bytes.remove_prefix(kTensorFileStart);
  if (header_size > bytes.size()) throw Refusal(name, "not-safetensors");

  const TensorHeader header = read_tensor_header(name, bytes.substr(0, header_size));
  const std::string_view data = bytes.substr(header_size);
  std::size_t room = data.size();
  DataFile file{.name = name};
  for (const auto& [topic, note] : header.notes) file.words[topic] = read_note(name, note);
  Words unused;
  for (const TensorEntry& entry : header.entries) {
    if (std::optional<DataFile::Array> array = read_array(name, entry, data, room)) {
      file.arrays[entry.name] = std::move(*array);
    } else {
      unused.push_back(entry.name);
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

std::string write_safetensors(const DataFile& file) {
  TensorHeader header;
  for (const auto& [topic, words] : file.words) {
    if (!words.empty()) header.notes[topic] = Json(words).dump();
  }
  std::uint64_t size = 0;
  for (const auto& [name, array] : file.arrays) {
    if (array.values.empty()) continue;
    const std::uint64_t begin = std::exchange(size, size + std::uint64_t{array.half ? 2U : 4U} * array.values.size());
    header.entries.push_back({name, array.half ? "F16" : "F32", {array.shape.begin(), array.shape.end()}, begin, size});
  }
  std::string bytes = write_tensor_header(header);
  bytes.reserve(bytes.size() + static_cast<std::size_t>(size));
  for (const TensorEntry& entry : header.entries) {
    const Matrix& values = file.arrays.at(entry.name).values;
    for (int row = 0; row < values.rows(); ++row) {
      const std::span<const float> numbers = values.row(row);
      if (entry.type == "F32") {
        bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
        continue;
      }
      for (const float number : numbers)
        bytes += {static_cast<char>(to_half(number)), static_cast<char>(to_half(number) >> 8U)};
    }
  }
  return bytes;
}

}  // namespace dikkat
