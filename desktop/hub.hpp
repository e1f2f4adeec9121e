// Downloads from huggingface.co, or from the mirror that $HF_ENDPOINT names. Each function throws a Refusal.
#pragma once

#include <filesystem>
#include <functional>

#include "library/model_host.hpp"

namespace dikkat {

std::string hub_host();

// In bytes. For a model that is not listed, it is 0 unless the hub may be asked.
double size_of(const Order& order, bool may_ask);

// Is told the bytes that have come, and says whether to go on.
using DownloadProgress = std::function<bool(double done)>;

// Puts each model in root/NAME. A file gets its name only when it is whole and checked, and one that was cut short
// goes on from there. False if it was stopped.
bool download(const Order& order, const std::filesystem::path& root, const DownloadProgress& progress);

// Downloads a model's config into root/OWNER/NAME, to learn which other files it has.
Use use_on_hub(const std::string& model, const std::filesystem::path& root);

std::string sha256_of(const std::filesystem::path& file);

}  // namespace dikkat
