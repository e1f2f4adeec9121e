// The start of a safetensors file: eight bytes with a length, and then that much JSON.
#pragma once

#include <cstdint>
#include <map>

#include "text/unicode.hpp"

namespace dikkat {

inline constexpr std::size_t kTensorFileStart = 8;

struct TensorEntry {
  std::string name;
  std::string type;
  std::vector<double> shape;
  std::uint64_t begin = 0;  // in bytes, from the end of the header
  std::uint64_t end = 0;

  double count() const;
};

struct TensorHeader {
  std::vector<TensorEntry> entries;
  std::map<std::string, std::string> notes;
};

// Both throw a Refusal that names `file`.
std::size_t tensor_header_size(const std::string& file, std::string_view start);
TensorHeader read_tensor_header(const std::string& file, std::string_view json);

// With its eight bytes.
std::string write_tensor_header(const TensorHeader& header);

}  // namespace dikkat
