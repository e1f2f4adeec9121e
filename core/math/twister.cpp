// MT19937, by Matsumoto and Nishimura (1998).
#include "math/twister.hpp"

#include <algorithm>

namespace dikkat {

Twister::Twister(std::uint32_t seed) {
  state_[0] = seed;
  for (unsigned i = 1; i < kSize; ++i) state_[i] = 1812433253U * (state_[i - 1] ^ state_[i - 1] >> 30U) + i;
}

std::span<const std::uint32_t> Twister::take(std::size_t most) {
  if (used_ == kSize) refill();
  const auto taken = std::span(words_).subspan(used_, std::min(most, kSize - used_));
  used_ += taken.size();
  return taken;
}

void Twister::refill() {
  const auto twist = [this](int i, int following, int far) {
    const std::uint32_t joined = (state_[i] & 0x80000000U) | (state_[following] & 0x7FFFFFFFU);
    state_[i] = state_[far] ^ joined >> 1U ^ (-(joined & 1U) & 0x9908B0DFU);
  };
  constexpr int kReach = 397;
  for (int i = 0; i < kSize - kReach; ++i) twist(i, i + 1, i + kReach);
  for (int i = kSize - kReach; i < kSize - 1; ++i) twist(i, i + 1, i + kReach - kSize);
  twist(kSize - 1, 0, kReach - 1);

  std::ranges::transform(state_, words_.begin(), [](std::uint32_t word) {
    word ^= word >> 11U;
    word ^= word << 7U & 0x9D2C5680U;
    word ^= word << 15U & 0xEFC60000U;
    return word ^ word >> 18U;
  });
  used_ = 0;
}

}  // namespace dikkat
