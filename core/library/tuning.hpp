// How a run's model is tuned before it reads its input. The engine trains a LoRA adapter, and the model stays as it is.
#pragma once

#include <cstdint>

#include "text/unicode.hpp"

namespace dikkat {

inline constexpr int kMostExampleTokens = 96;  // of a prompt and its answer
inline constexpr int kMostAnswerTokens = 32;
// The model writes this many tokens of an answer at most, or as many as the longest example's.
inline constexpr int kAnswerTokensWritten = 12;
// In the matrices of the layers, which tuning holds a second time as float32.
inline constexpr double kMostTunedWeights = 20e6;
inline constexpr float kDpoBeta = 0.5F;
// What "prose_loss" is measured on. core/labs/finetune/pytorch.py.in has the same.
inline constexpr const char* kProse =
    "The old house stood at the end of the street, and nobody had lived there for many years.";

struct Tuning {
  // Without it the loss is the mean of −log p over the answers' tokens. With it, it is DPO's.
  bool by_preference = false;
  // One of each for every example. An empty `rejected` stands for what the untuned model writes.
  Words prompts;
  Words answers;
  Words rejected;
  int rank = 4;
  int steps = 0;
  float learning_rate = 0;
  std::uint64_t seed = 0;
};

}  // namespace dikkat
