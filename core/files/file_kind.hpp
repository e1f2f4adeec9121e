// What a file is, by its first bytes.
#pragma once

#include <string>

namespace dikkat {

enum class FileKind { kText, kNpy, kSafetensors, kBinaryVectors, kPicture };

// How much of a file shows what it is: a few lines of the widest vectors.
inline constexpr std::size_t kFileStart = std::size_t{128} << 10U;

// Throws a Refusal of `file` that names a format which Dikkat does not read, and says what to save instead.
FileKind kind_of_file(const std::string& file, std::string_view start);

}  // namespace dikkat
