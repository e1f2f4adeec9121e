// What the labs and the engine both know of a model's layers and heads.
#pragma once

#include "text/data_file.hpp"

namespace dikkat {

inline constexpr int kMostDecoderLayers = 100;
inline constexpr int kMostDecoderHeads = 64;
inline constexpr int kMostPromptTokens = 320;
inline constexpr int kMostGeneratedTokens = 64;
// Of an encoder's text. One that is only summed up in a vector is cut instead, where sentence-transformers cuts it.
inline constexpr int kMostSourceTokens = 128;
// A picture of a wide tensor shows this many of its first columns.
inline constexpr int kPictureColumns = 16;

struct DecoderShape {
  std::string architecture;
  int layers = 0;
  int heads = 0;
  int key_heads = 0;
  int width = 0;
  int head_width = 0;
  int hidden = 0;
  int vocabulary = 0;
  int positions = 0;
  double parameters = 0;
};

void put_shape(DataFile& answer, const DecoderShape& shape);
DecoderShape shape_in(const DataFile& answer);

struct HeadName {
  int layer = 0;  // both from 1
  int head = 0;
  std::string part;  // encoder, decoder or cross; empty in a model that has only a decoder

  // "10.7" or "cross.5.3"
  std::string text() const;
  auto operator<=>(const HeadName&) const = default;
};

// The way back. With `has_parts`, one that names none is the encoder's. Throws a Refusal for `parameter`.
HeadName head_named(const std::string& parameter, const std::string& name, bool has_parts = false);
// The list without this head if it has it, and else with it.
Words with_head_flipped(Words heads, const HeadName& head);

// The (query, key) places that a head with this habit looks at. "previous_token": the token before. "induction": the
// token that followed the latest earlier copy of the query's own.
std::vector<std::pair<int, int>> habit_places(const std::string& habit, std::span<const int> ids);

}  // namespace dikkat
