#include "library/decoder_shape.hpp"

#include "base/refusal.hpp"
#include "library/answer.hpp"
#include "text/numbers.hpp"

namespace dikkat {

void put_shape(DataFile& answer, const DecoderShape& shape) {
  answer.words["architecture"] = {shape.architecture};
  put_ids(answer, "shape",
          {shape.layers, shape.heads, shape.key_heads, shape.width, shape.head_width, shape.hidden, shape.vocabulary,
           shape.positions, static_cast<int>(shape.parameters / 1000)});
}

DecoderShape shape_in(const DataFile& answer) {
  const std::vector<int> n = ids_in(answer, "shape");
  return {answer.words.at("architecture").front(), n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8] * 1000.0};
}

std::pair<int, int> head_named(const std::string& parameter, const std::string& name) {
  // A list may be typed with commas and spaces both.
  const std::vector<int> parts = parse_indices(split(name.substr(0, name.find_last_not_of(",;") + 1), '.'));
  if (parts.size() != 2 || parts[0] < 1 || parts[0] > kMostDecoderLayers || parts[1] < 1 ||
      parts[1] > kMostDecoderHeads)
    throw Refusal(parameter, "head-name", {{"got", excerpt(name)}});
  return {parts[0], parts[1]};
}

Words with_head_flipped(Words heads, int layer, int head) {
  const auto is_it = [&](const std::string& name) { return head_named("", name) == std::pair(layer, head); };
  if (std::erase_if(heads, is_it) == 0) heads.push_back(head_name(layer, head));
  return heads;
}

std::vector<std::pair<int, int>> habit_places(const std::string& habit, std::span<const int> ids) {
  std::vector<std::pair<int, int>> places;
  for (int query = 1; query < count_of(ids); ++query) {
    int key = query - 1;
    if (habit == "induction") {
      while (key > 0 && ids[key - 1] != ids[query]) --key;
      if (key == 0) continue;
    }
    places.emplace_back(query, key);
  }
  return places;
}

}  // namespace dikkat
