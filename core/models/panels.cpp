#include "models/panels.hpp"

#include <array>
#include <cstring>

namespace dikkat {
namespace {

// Everything here is inlined into a function that names its instruction set.
#define DIKKAT_INLINE [[gnu::always_inline]] static inline

template <int kWide, int kHeight>
struct Tiles {
  using Floats [[clang::ext_vector_type(kWide)]] = float;
  using Bits [[clang::ext_vector_type(kWide)]] = unsigned;
  using Pair = std::array<Floats, 2>;
  static constexpr int kWidth = 2 * kWide;

  // Row k of a panel.
  template <Precision kPrecision>
  DIKKAT_INLINE void read(Pair& pair, const float* panel, int k) {
    if constexpr (kPrecision == Precision::kF32) {
      for (const int half : {0, 1}) std::memcpy(&pair[half], panel + k * kWidth + half * kWide, sizeof(Floats));
    } else {
      Bits both;
      std::memcpy(&both, panel + k * kWide, sizeof both);
      const std::array<Bits, 2> tops{both << 16U, both & 0xFFFF0000U};
      for (const int half : {0, 1}) {
        if constexpr (kPrecision == Precision::kBf16) {
          pair[half] = __builtin_bit_cast(Floats, tops[half]);
        } else {
          // As from_half: with its exponent moved into place, a half is 2^112 too small.
          using Signed [[clang::ext_vector_type(kWide)]] = int;
          const auto moved = __builtin_bit_cast(Bits, __builtin_bit_cast(Signed, tops[half]) >> 3) & 0x8FFFE000U;
          pair[half] = __builtin_bit_cast(Floats, moved) * 0x1p112F;
        }
      }
    }
  }

  // One row is bound by memory. Several sums run side by side, so that none waits for its last addition.
  template <Precision kPrecision>
  DIKKAT_INLINE void multiply_row(const PanelProduct& product) {
    std::array<Pair, 4> sums{};
    const auto add = [&](Pair& sum, int k) __attribute__((always_inline)) {
      Pair weights;
      read<kPrecision>(weights, product.panel, k);
      for (const int half : {0, 1}) sum[half] += product.left[k] * weights[half];
    };
    int k = 0;
    for (; k + 4 <= product.length; k += 4) {
#pragma unroll
      for (int i = 0; i < 4; ++i) add(sums[i], k + i);
    }
    for (; k < product.length; ++k) add(sums[0], k);
    for (const int half : {0, 1}) {
      const Floats total = (sums[0][half] + sums[1][half]) + (sums[2][half] + sums[3][half]);
      std::memcpy(product.out + half * kWide, &total, sizeof total);
    }
  }

  // The panel stays in the cache while every strip passes it.
  DIKKAT_INLINE void multiply_strips(const PanelProduct& product, const float* panel) {
    const float* terms = product.left;
    const float* end = panel + product.length * kWidth;
    for (int top = 0; top < product.rows; top += kHeight) {
      std::array<Pair, kHeight> sums{};
#pragma nounroll
      for (const float* row = panel; row != end; row += kWidth, terms += kHeight) {
        Pair weights;
        read<Precision::kF32>(weights, row, 0);
#pragma unroll
        for (int i = 0; i < kHeight; ++i) {
          for (const int half : {0, 1}) sums[i][half] += terms[i] * weights[half];
        }
      }
#pragma unroll
      for (int i = 0; i < kHeight; ++i) write(product.out + (top + i) * product.stride, sums[i]);
    }
  }

  DIKKAT_INLINE void write(float* to, const Pair& pair) {
    for (const int half : {0, 1}) std::memcpy(to + half * kWide, &pair[half], sizeof(Floats));
  }

  template <Precision kPrecision>
  DIKKAT_INLINE void multiply_as(const PanelProduct& product) {
    if (product.rows == 1) return multiply_row<kPrecision>(product);
    if constexpr (kPrecision == Precision::kF32) {
      multiply_strips(product, product.panel);
    } else {
      thread_local Matrix widened;
      if (widened.size() < product.length * kWidth) widened = Matrix::uninitialized(product.length, kWidth);
      float* room = widened.data();
      for (int k = 0; k < product.length; ++k) {
        Pair weights;
        read<kPrecision>(weights, product.panel, k);
        write(room + k * kWidth, weights);
      }
      multiply_strips(product, room);
    }
  }

  DIKKAT_INLINE void multiply(const PanelProduct& product) {
    switch (product.precision) {
      case Precision::kF32: return multiply_as<Precision::kF32>(product);
      case Precision::kBf16: return multiply_as<Precision::kBf16>(product);
      case Precision::kF16: return multiply_as<Precision::kF16>(product);
    }
  }
};

#undef DIKKAT_INLINE

// The heights are those at which a tile's sums just fit the registers.
void multiply_by_fours(const PanelProduct& product) { Tiles<4, 4>::multiply(product); }
#ifdef __x86_64__
[[gnu::target("avx2,fma")]] void multiply_by_eights(const PanelProduct& product) { Tiles<8, 6>::multiply(product); }
[[gnu::target("avx512f"), clang::min_vector_width(512)]] void multiply_by_sixteens(const PanelProduct& product) {
  Tiles<16, 8>::multiply(product);
}
#endif

}  // namespace

const PanelKernel& panel_kernel() {
  static const PanelKernel kernel = []() -> PanelKernel {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) return {32, 8, multiply_by_sixteens};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return {16, 6, multiply_by_eights};
#endif
    return {8, 4, multiply_by_fours};
  }();
  return kernel;
}

}  // namespace dikkat
