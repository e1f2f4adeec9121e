// A file that has been read, as bytes to keep. docs/teachers.md says where a page keeps them.
#pragma once

#include "text/data_file.hpp"

namespace dikkat {

// A picture as PPM, and anything else as safetensors. Throws a Refusal for one that could not be read again.
std::string stored_bytes(const DataFile& file);
// The way back. `name` and `cut` are not in the bytes.
SharedFile read_stored(std::string name, bool cut, std::string_view bytes);

}  // namespace dikkat
