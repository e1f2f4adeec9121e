// A model in a folder that the learner has given.
#pragma once

#include <filesystem>

#include "labs/shared/own_model.hpp"

namespace dikkat {

struct OwnFolder {
  std::filesystem::path path;
  OwnModel model;
  double memory = 0;  // in bytes
};

// The folder that these paths are, or whose model they are files of. Nothing if they are not about a model.
std::optional<std::filesystem::path> model_folder_among(const Words& paths);
// Throws a Refusal for a model that cannot be run.
OwnFolder inspect_folder(const std::filesystem::path& folder);

}  // namespace dikkat
