#include "own_folder.hpp"

#include <algorithm>

#include "models/folder_host.hpp"

namespace dikkat {

std::optional<std::filesystem::path> model_folder_among(const Words& paths) {
  std::error_code absent;
  if (paths.size() == 1)
    return std::filesystem::is_directory(paths[0], absent) ? std::optional(paths[0]) : std::nullopt;
  const Words telling{"config.json", "tokenizer.json",    "model.safetensors",
                      kShardIndex,   "pytorch_model.bin", "adapter_config.json"};
  for (const std::filesystem::path path : paths) {
    if (std::ranges::count(telling, path.filename().string()) > 0) return path.parent_path();
  }
  return std::nullopt;
}

OwnFolder inspect_folder(const std::filesystem::path& folder) {
  const std::filesystem::path path = weakly_canonical(absolute(folder));
  const ModelVerdict verdict = judge_model(files_in(path));
  return {path, {name_for_files(path.filename().string()), verdict.use, verdict.text}, verdict.memory};
}

}  // namespace dikkat
