// A text network with its weights and its tokenizer.
#pragma once

#include "models/encoders/text_network.hpp"

namespace dikkat {

struct LoadedText {
  TextNetwork network;
  ModelWeights weights;
  Tokenizer tokenizer;

  // Throws a Refusal if the weights lack any of them.
  std::vector<int> ids_of(std::string_view text) const;
  // Throws a Refusal for `parameter` past `most` tokens, or the model's own limit.
  void check_length(const std::string& parameter, int tokens, int most) const;
  // The stream before the first layer, and after each. The last is as the encoder hands it on.
  Task encode(Journal& journal, std::vector<int> ids, std::vector<Matrix>& streams) const;
};

}  // namespace dikkat
