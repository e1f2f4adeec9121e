#include "models/rope_scaling.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dikkat {
namespace {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

// How far a pair is slowed down, from 0 for not at all to 1 for the whole factor.
using Slowing = std::function<float(int pair)>;

// Llama 3 slows the pairs that make few turns in the length that it was first trained on.
Slowing by_turns(const Rotation& plain, const Config& rope, float trained_length) {
  const float few = rope.positive("low_freq_factor", 1);
  const float many = rope.positive("high_freq_factor", 4);
  if (many <= few) throw rope.unsupported("high_freq_factor");
  return [=](int pair) {
    const float turns = trained_length * plain.frequency(pair) / kFullTurn;
    return std::clamp((many - turns) / (many - few), 0.0F, 1.0F);
  };
}

// YaRN does the same, on a ramp that is straight in the pair's number.
Slowing by_ramp(const Rotation& plain, const Config& rope, float trained_length) {
  const auto pair_that_makes = [&](float turns) {
    return static_cast<float>(plain.pairs()) * std::log(trained_length / (turns * kFullTurn)) / std::log(plain.base);
  };
  float low = pair_that_makes(rope.positive("beta_fast", 32));
  float high = pair_that_makes(rope.positive("beta_slow", 1));
  if (rope.flag("truncate", true)) std::tie(low, high) = std::pair(std::floor(low), std::ceil(high));
  low = std::max(low, 0.0F);
  high = std::min(high, static_cast<float>(2 * plain.pairs() - 1));
  const float length = high == low ? 0.001F : high - low;
  return [=](int pair) { return std::clamp((static_cast<float>(pair) - low) / length, 0.0F, 1.0F); };
}

float yarn_gain(const Config& rope, float factor) {
  const auto gain = [&](float weight) { return factor <= 1 ? 1 : 0.1F * weight * std::log(factor) + 1; };
  const float own = rope.positive("mscale", 0);
  const float of_all = rope.positive("mscale_all_dim", 0);
  return rope.positive("attention_factor", own > 0 && of_all > 0 ? gain(own) / gain(of_all) : gain(1));
}

}  // namespace

Config rope_settings(const Config& config) {
  return config.section(config.text("rope_scaling").empty() ? "rope_parameters" : "rope_scaling");
}

Rotation with_scaling(Rotation plain, const Config& config, int positions) {
  const Config rope = rope_settings(config);
  const char* kind_name = rope.text("rope_type").empty() ? "type" : "rope_type";
  const std::string kind = rope.text(kind_name);
  // Dynamic scaling begins only past the model's positions, and a longer text is refused.
  if (kind.empty() || kind == "default" || kind == "dynamic") return plain;

  const char* original = "original_max_position_embeddings";
  const float trained_length = config.positive(original, rope.positive(original, static_cast<float>(positions)));
  const float factor = rope.positive("factor", static_cast<float>(positions) / trained_length);
  Slowing slowing;
  if (kind == "linear") slowing = [](int /*pair*/) { return 1.0F; };
  if (kind == "llama3") slowing = by_turns(plain, rope, trained_length);
  if (kind == "yarn") slowing = by_ramp(plain, rope, trained_length);
  if (!slowing) throw rope.unsupported(kind_name);

  Matrix frequencies(1, plain.pairs());
  for (int pair = 0; pair < plain.pairs(); ++pair)
    frequencies(0, pair) = std::lerp(plain.frequency(pair), plain.frequency(pair) / factor, slowing(pair));
  plain.frequencies = frequencies;
  if (kind == "yarn") plain.gain = yarn_gain(rope, factor);
  return plain;
}

}  // namespace dikkat
