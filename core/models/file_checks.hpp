// Checks that a downloaded file is what its name says, and not an error page or a damaged copy.
#pragma once

#include <cstdint>

#include "library/catalogue.hpp"
#include "text/json_reader.hpp"

namespace dikkat {

inline constexpr std::size_t kLargestTokenizer = std::size_t{32} << 20U;

inline bool is_weights_file(const std::string& file) { return file.ends_with(".safetensors"); }

// Each function throws a Refusal that names the file.

// Refuses the start of a web page, or of a Git LFS pointer.
void check_file_start(const std::string& file, std::string_view start);

// Refuses a file that Dikkat could not run for this use. `bytes` is the whole file, except that for the weights
// its start is enough. `size` is the size of the whole file.
void check_model_file(const std::string& file, std::string_view bytes, double size, Use use);

Json parse_model_json(std::string_view text, const std::string& file);
void check_tokenizer_text(std::string_view json);

// Runs `read`. A refusal about JSON's or safetensors' syntax would not help a learner, so it is replaced by one that
// says to download the file again.
void read_model_file(const std::string& file, const std::function<void()>& read);

}  // namespace dikkat
