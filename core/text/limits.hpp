// What a scene may ask for, from every way in. docs/scenes.md lists these with the labs' joint limits.
#pragma once

#include <cstddef>

namespace dikkat::limit {

inline constexpr int kTokens = 512;
inline constexpr int kWidth = 512;
inline constexpr int kHeads = 16;
inline constexpr int kLayers = 100;
inline constexpr int kBatch = 256;
inline constexpr int kSteps = 100'000;
inline constexpr int kDocuments = 2'000;
inline constexpr int kVocabulary = 20'000;
inline constexpr int kGuideSteps = 100;
inline constexpr int kWrittenAnswer = 4'000;          // characters
inline constexpr std::size_t kStepPicture = 200'000;  // characters of its data: address
inline constexpr double kNumber = 1e6;
inline constexpr double kSeed = 0x1p53;
inline constexpr std::size_t kSceneBytes = std::size_t{16} << 20U;
inline constexpr int kSceneDepth = 16;

}  // namespace dikkat::limit
