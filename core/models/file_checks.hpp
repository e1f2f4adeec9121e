// Tells a model's files from what may come in their place, so that a download keeps only the real ones.
#pragma once

#include <cstdint>

#include "library/catalogue.hpp"
#include "text/json_reader.hpp"

namespace dikkat {

inline constexpr std::size_t kLargestTokenizer = std::size_t{32} << 20U;

// Each function throws a Refusal that names the file.

// Refuses the start of a web page, or of a Git LFS pointer.
void check_file_start(const std::string& file, std::string_view start);

// Refuses a file that Dikkat could not run for this use. `bytes` is the whole file, but of the weights it may be only
// the start. `size` is that of the whole.
void check_model_file(const std::string& file, std::string_view bytes, double size, Use use);

Json parse_model_json(std::string_view text, const std::string& file);
void check_tokenizer_text(std::string_view json);

// Runs `read`. The refusals of a general reader speak of JSON's or safetensors' syntax, and become one that says to get
// the file again.
void read_model_file(const std::string& file, const std::function<void()>& read);

}  // namespace dikkat
