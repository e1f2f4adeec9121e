// A model's attention, as the Python package saves it.
#include <algorithm>

#include "files/safetensors.hpp"
#include "labs/model/model.hpp"
#include "resources.hpp"

namespace dikkat {

std::pair<std::string, std::string> token_lists(const std::string& kind) {
  return {kind == "encoder" ? "source_tokens" : "target_tokens", kind == "decoder" ? "target_tokens" : "source_tokens"};
}

const DataFile& capture_of(const Params& params) {
  static const DataFile nothing;
  if (params.file("capture")) return *params.file("capture");
  const auto found = resources().find("core/labs/model/capture.safetensors");
  if (found == resources().end()) return nothing;
  static const SharedFile shipped = read_safetensors("capture", found->second);
  return *shipped;
}

Words kinds_in(const DataFile& file) {
  Words kinds{"encoder", "decoder", "cross"};
  std::erase_if(kinds, [&](const std::string& kind) { return !file.arrays.contains(kind); });
  return kinds;
}

std::string kind_to_show(const DataFile& file, const Params& params) {
  const Words kinds = kinds_in(file);
  return kinds.empty() || std::ranges::count(kinds, params.text("kind")) > 0 ? params.text("kind") : kinds.front();
}

void check_capture(const DataFile& file) {
  if (kinds_in(file).empty()) throw Refusal(file.name, "no-attention");
  for (const std::string& kind : kinds_in(file)) {
    const DataFile::Array& array = file.arrays.at(kind);
    const std::vector<int>& shape = array.shape;
    const auto labels = [&](const std::string& list, int count) {
      return file.words.contains(list) && count_of(file.words.at(list)) == count && count <= limit::kTokens;
    };
    const auto [queries, keys] = token_lists(kind);
    if (shape.size() != 4 || shape[0] > limit::kLayers || shape[1] > kMostRecordedHeads || !labels(queries, shape[2]) ||
        !labels(keys, shape[3])) {
      throw Refusal(file.name, "attention-shape", {{"tensor", kind}, {"queries", queries}, {"keys", keys}});
    }
    if (!std::ranges::all_of(array.values.flat(), [](float weight) { return weight >= 0 && weight <= 1.001F; })) {
      throw Refusal(file.name, "attention-range", {{"tensor", kind}});
    }
  }
}

}  // namespace dikkat
