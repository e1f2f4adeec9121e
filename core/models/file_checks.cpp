#include "models/file_checks.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "models/plan.hpp"

namespace dikkat {
namespace {

void check_weights_size(const std::string& file, std::string_view start, double size) {
  const std::size_t header_end = kTensorFileStart + tensor_header_size(file, start);
  std::uint64_t numbers_end = 0;
  // A header that is longer than `start` is checked when the model is loaded.
  if (header_end <= start.size()) {
    const TensorHeader header = read_tensor_header(file, start.substr(kTensorFileStart, header_end - kTensorFileStart));
    for (const TensorEntry& entry : header.entries) numbers_end = std::max(numbers_end, entry.end);
  }
  if (size < static_cast<double>(header_end + numbers_end)) throw Refusal(file, "model-cut");
}

}  // namespace

void check_file_start(const std::string& file, std::string_view start) {
  // Weights start with the size of their header, whose high bytes are zero. A text has no such byte.
  if (start.size() < kTensorFileStart || start.substr(0, kTensorFileStart).find('\0') != std::string_view::npos) return;
  if (start.starts_with("version https://git-lfs")) throw Refusal(file, "model-pointer");
  const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (first != std::string_view::npos && start[first] == '<') throw Refusal(file, "model-web-page");
}

void read_model_file(const std::string& file, const std::function<void()>& read) {
  try {
    read();
  } catch (const Refusal& refusal) {
    if (refusal.message().key.starts_with("refusal.model-")) throw;
    throw Refusal(file, "model-damaged");
  }
}

Json parse_model_json(std::string_view text, const std::string& file) {
  check_file_start(file, text);
  Json json;
  read_model_file(file, [&] { json = parse_json(text, file); });
  return json;
}

void check_tokenizer_text(std::string_view json) {
  if (json.size() > kLargestTokenizer)
    throw Refusal("tokenizer.json", "file-too-large", {{"most", std::to_string(kLargestTokenizer >> 20U)}});
  check_file_start("tokenizer.json", json);
}

void check_model_file(const std::string& file, std::string_view bytes, double size, Use use) {
  check_file_start(file, bytes);
  if (file == "config.json") {
    const Config config(bytes);
    check_use(config.architecture(), use);
    plan_from(config);
  } else if (file == "tokenizer.json") {
    check_tokenizer_text(bytes);
    const Tokenizer tried(bytes);
  } else if (is_weights_file(file)) {
    read_model_file(file, [&] { check_weights_size(file, bytes, size); });
  }
}

}  // namespace dikkat
