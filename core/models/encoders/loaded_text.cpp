#include "models/encoders/loaded_text.hpp"

#include <algorithm>

#include "base/refusal.hpp"

namespace dikkat {

std::vector<int> LoadedText::ids_of(std::string_view text) const {
  std::vector<int> ids = tokenizer.encode(text);
  if (std::ranges::any_of(ids, [&](int id) { return id >= network.shape.vocabulary; }))
    throw Refusal("tokenizer.json", "model-vocabulary");
  return ids;
}

void LoadedText::check_length(const std::string& parameter, int tokens, int most) const {
  most = std::min(most, network.shape.positions);
  if (tokens == 0) throw Refusal(parameter, "no-text");
  if (tokens > most)
    throw Refusal(parameter, "too-many-tokens", {{"got", std::to_string(tokens)}, {"most", std::to_string(most)}});
}

Task LoadedText::encode(Journal& journal, std::vector<int> ids, std::vector<Matrix>& streams) const {
  streams = {network.embed(weights, ids)};
  for (int layer = 0; layer < network.shape.layers; ++layer) {
    streams.push_back(network.encode(journal, layer, streams.back()));
    co_yield share(layer + 1, network.shape.layers);
  }
  if (network.finish_encoding) streams.back() = network.finish_encoding(weights, streams.back());
}

}  // namespace dikkat
