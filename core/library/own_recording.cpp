#include "library/own_recording.hpp"

#include <algorithm>

#include "files/safetensors.hpp"
#include "resources.hpp"

namespace dikkat {
namespace {

std::optional<TensorData> named_in(const DataFile& file, const std::string& name) {
  const bool has_words = file.words.contains(name);
  if (file.arrays.contains(name))
    return TensorData{file.arrays.at(name).values, has_words ? file.words.at(name) : Words()};
  if (has_words) return TensorData{.words = file.words.at(name)};
  return std::ranges::count(file.words.at("empty"), name) > 0 ? std::optional(TensorData()) : std::nullopt;
}

}  // namespace

const DataFile* own_recording() {
  static SharedFile file;
  const auto found = resources().find("recording.safetensors");
  if (!file && found != resources().end()) file = read_safetensors(found->first, found->second);
  return file.get();
}

std::optional<TensorData> tensor_in(const DataFile& recording, const Run& run, const Fetch& fetch) {
  const Words& recorded = recording.words.at("run");
  if (run_key_for(run, fetch) != run_key_for({recorded[0], run.use, TextInput{recorded[1]}}, fetch))
    return std::nullopt;
  const std::optional<TensorData> kept = named_in(recording, fetch.name + " columns");
  if (std::optional<TensorData> exact = named_in(recording, fetch.key()); exact && !kept) return exact;
  const std::optional<TensorData> whole = named_in(recording, fetch.name);
  Slice slice = fetch.slice;
  if (!whole || slice.head || slice.columns.empty()) return std::nullopt;
  for (int& column : slice.columns) {
    if (!kept) break;
    const std::span<const float> columns = kept->values.flat();
    column = static_cast<int>(std::ranges::find(columns, static_cast<float>(column)) - columns.begin());
    if (column == count_of(columns)) return std::nullopt;
  }
  return TensorData{sliced(whole->values, slice)};
}

}  // namespace dikkat
