#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace dikkat {

// The words of std::mt19937, made a whole state at a time in loops that vectorise.
class Twister {
 public:
  explicit Twister(std::uint32_t seed);

  // The next words: at least one, and at most `most`. They last until the next call.
  std::span<const std::uint32_t> take(std::size_t most);
  std::uint32_t next() { return take(1).front(); }

 private:
  static constexpr int kSize = 624;

  void refill();

  std::array<std::uint32_t, kSize> state_{};
  std::array<std::uint32_t, kSize> words_{};
  std::size_t used_ = kSize;
};

}  // namespace dikkat
