// The files that make a model, as save_pretrained writes them, and whether Dikkat can run it.
// web/models/inspection.js finds a model's files in the same way.
#pragma once

#include <functional>
#include <optional>

#include "library/catalogue.hpp"

namespace dikkat {

inline constexpr const char* kShardIndex = "model.safetensors.index.json";

// A folder on disk, or a model on the hub.
struct ModelFolder {
  // In bytes; nothing for a file that is not there.
  std::function<std::optional<double>(const std::string& file)> size_of;
  // Only for small files.
  std::function<std::string(const std::string& file)> read;
};

// Each function throws a Refusal that names what is missing or unsupported.

// Its tokenizer.json, or one that is made from its vocab.txt.
std::string read_tokenizer(const ModelFolder& folder);
// model.safetensors, or the files that it is split into.
Words weight_files(const ModelFolder& folder);
Words shards_in(std::string_view index);

// What is known of a model that can be run, before its weights are read.
struct ModelVerdict {
  Use use = Use::kGeneration;
  double bytes = 0;   // of its files
  double memory = 0;  // an estimate, in bytes, for a text of a few lines
  std::string text;   // a short one that its tokenizer can read, to open it on
};

// `tokenizer` is empty for a model that has none.
ModelVerdict judge_model(std::string_view config, std::string_view tokenizer, double weight_bytes);
ModelVerdict judge_model(const ModelFolder& folder);

}  // namespace dikkat
