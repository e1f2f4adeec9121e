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

std::string HeadName::text() const {
  return (part.empty() ? "" : part + ".") + std::to_string(layer) + "." + std::to_string(head);
}

HeadName head_named(const std::string& parameter, const std::string& name, bool has_parts) {
  // A list may be typed with commas and spaces both.
  Words pieces = split(name.substr(0, name.find_last_not_of(",;") + 1), '.');
  std::string part = has_parts ? "encoder" : "";
  if (has_parts && pieces.size() == 3 && (pieces[0] == part || pieces[0] == "decoder" || pieces[0] == "cross")) {
    part = pieces[0];
    pieces.erase(pieces.begin());
  }
  const std::vector<int> at = parse_indices(pieces);
  if (at.size() != 2 || at[0] < 1 || at[0] > kMostDecoderLayers || at[1] < 1 || at[1] > kMostDecoderHeads)
    throw Refusal(parameter, has_parts ? "part-head-name" : "head-name", {{"got", excerpt(name)}});
  return {at[0], at[1], part};
}

Words with_head_flipped(Words heads, const HeadName& head) {
  const auto is_it = [&](const std::string& name) { return head_named("", name, !head.part.empty()) == head; };
  if (std::erase_if(heads, is_it) == 0) heads.push_back(head.text());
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
