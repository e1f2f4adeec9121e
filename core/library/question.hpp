// What a lab asks of a published model. It is plain data, so that it can cross to a Worker or name a recording.
#pragma once

#include <set>
#include <string>

#include "math/sampling.hpp"

namespace dikkat {

struct Question {
  enum Kind {
    kTokens,     // of `text`; needs no weights
    kPass,       // the next token, and all that is not about one layer
    kAttention,  // the weights of `layer`, and its pictures
    kLayer,      // every result of `layer`, with the operations that made them
    kMatrix,     // the weight matrix of `layer` that `text` names
  };

  Kind kind = kPass;
  std::string model;
  std::string text;
  std::set<std::pair<int, int>> silenced;  // layer and head, from 1
  int generate = 0;
  SamplingOptions sampling{.temperature = 0};
  std::uint64_t seed = 0;
  int layer = 0;    // from 1
  int target = -1;  // the id of the token to follow; −1 for the likeliest

  bool needs_weights() const { return kind != kTokens; }
  // JSON, without what cannot matter to the answer.
  std::string key() const;
  static Question from_key(std::string_view key);
};

}  // namespace dikkat
