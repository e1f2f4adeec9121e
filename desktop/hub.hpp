// Downloads models into folders, and checks them. Each function that asks the hub throws a Refusal.
#pragma once

#include <filesystem>

#include "hub_request.hpp"
#include "library/model_host.hpp"
#include "models/model_folder.hpp"

namespace dikkat {

// Reads the config and the tokenizer of a model that is not listed, and checks them. Of any other download it gives
// only the size. With `takes_any_use`, a model that is not for `wanted.use` is not refused.
ModelVerdict inspect(const ModelSet& wanted, bool takes_any_use, const DownloadProgress& progress);
// The bytes under `root` that a download would go on from.
double size_already_in(const std::filesystem::path& root, const ModelSet& wanted);

// Puts each model in root/NAME. A file gets its name only when it is whole and checked, and one that was cut short
// goes on from there. False if it was stopped.
bool download(const ModelSet& wanted, const std::filesystem::path& root, const DownloadProgress& progress);

std::string sha256_of(const std::filesystem::path& file);

}  // namespace dikkat
