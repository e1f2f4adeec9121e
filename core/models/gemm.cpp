#include "models/gemm.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace dikkat {
namespace {

// Everything here is inlined into a function that names its instruction set.
#define DIKKAT_INLINE [[gnu::always_inline]] static inline

// WebAssembly has no prefetch instruction, but reading one byte has the same effect.
DIKKAT_INLINE void prefetch(const char* address) {
#ifdef __wasm__
  static_cast<void>(*static_cast<const volatile char*>(address));
#else
  __builtin_prefetch(address);
#endif
}

// A constant for a loop. Chromium builds a literal vector anew at each use, but keeps an unknown one in a register.
template <class Number>
DIKKAT_INLINE Number unknown(Number value) {
  const volatile Number copy = value;
  return copy;
}

template <int kWide, int kHeight>
struct Tiles {
  using Floats [[clang::ext_vector_type(kWide)]] = float;
  using Bits [[clang::ext_vector_type(kWide)]] = unsigned;
  using Pair = std::array<Floats, 2>;
  static constexpr int kWidth = 2 * kWide;
  static constexpr int kRowsAtOnce = TransposedProduct::kRowsAtOnce;

  DIKKAT_INLINE void add_product(Floats& sums, float factor, const Floats& terms) {
#ifdef __wasm_relaxed_simd__
    sums = __builtin_wasm_relaxed_madd_f32x4(Floats(factor), terms, sums);
#else
    sums += factor * terms;
#endif
  }

  DIKKAT_INLINE void add_product(Pair& sums, float factor, const Pair& weights) {
    for (const int half : {0, 1}) add_product(sums[half], factor, weights[half]);
  }

  DIKKAT_INLINE void load(Pair& pair, const float* from) {
    for (const int half : {0, 1}) std::memcpy(&pair[half], from + half * kWide, sizeof(Floats));
  }

  DIKKAT_INLINE void write(float* to, const Pair& pair) {
    for (const int half : {0, 1}) std::memcpy(to + half * kWide, &pair[half], sizeof(Floats));
  }

  // Reads the rows of a panel as float32.
  template <Precision kPrecision>
  struct Reader {
    static constexpr int kRowSize = kWidth * bytes_each(kPrecision) / 4;

    // As in from_half, an F16 number comes out 2^112 times too small.
    [[gnu::always_inline]] void unscaled(Pair& pair, const float* row) const {
      if constexpr (kPrecision == Precision::kF32) return load(pair, row);
      using Signed [[clang::ext_vector_type(kWide)]] = int;
      Bits both;
      std::memcpy(&both, row, sizeof both);
      const std::array<Bits, 2> tops{both << 16U, both};
      for (const int half : {0, 1}) {
        Bits bits = tops[half];
        if (kPrecision == Precision::kF16) bits = __builtin_bit_cast(Bits, __builtin_bit_cast(Signed, bits) >> 3);
        if (kPrecision == Precision::kF16 || half == 1) bits &= kept;
        pair[half] = __builtin_bit_cast(Floats, bits);
      }
    }

    [[gnu::always_inline]] void operator()(Pair& pair, const float* row) const {
      unscaled(pair, row);
      if constexpr (kPrecision == Precision::kF16) pair = {pair[0] * factor, pair[1] * factor};
    }

    Bits kept = unknown(kPrecision == Precision::kBf16 ? 0xFFFF0000U : 0x8FFFE000U);
    Floats factor = unknown(0x1p112F);
  };

  // With one input row, speed is limited by memory, which delivers several distant panels at once faster than one.
  template <Precision kPrecision>
  DIKKAT_INLINE void multiply_row(const Product& product, int job) {
    const Reader<kPrecision> read;
    const Panels& panels = product.weights;
    const int spacing = product.jobs();
    // F16's factor is applied to the input and to the sums, and not to each weight. Powers of two round nothing.
    const float before = kPrecision == Precision::kF16 ? unknown(0x1p64F) : 1;
    const float after = kPrecision == Precision::kF16 ? 0x1p48F : 1;
    std::array<const float*, Product::kPanelsAtOnce> rows;
    std::array<Pair, Product::kPanelsAtOnce> sums{};
#pragma unroll
    for (int i = 0; i < Product::kPanelsAtOnce; ++i)
      rows[i] = panels.data + std::ptrdiff_t{std::min(job + i * spacing, panels.count - 1)} * panels.size;
#pragma nounroll
    for (const float *term = product.left.data, *end = term + product.left.channels; term != end; ++term) {
#pragma unroll
      for (int i = 0; i < Product::kPanelsAtOnce; ++i) {
        Pair weights;
        read.unscaled(weights, rows[i]);
        rows[i] += read.kRowSize;
        add_product(sums[i], *term * before, weights);
      }
    }
#pragma unroll
    for (int i = 0; i < Product::kPanelsAtOnce; ++i) {
      const int panel = job + i * spacing;
      if (panel < panels.count) write(product.out + panel * kWidth, {sums[i][0] * after, sums[i][1] * after});
    }
  }

  // Where the numbers of a block's rows lie: for each strip of kHeight rows, for each tap, for each row.
  using Starts = std::array<const float*, Product::kRowsOfBlock * Window::kLargestSide * Window::kLargestSide>;

  // Rows past the last one repeat it.
  DIKKAT_INLINE void find_starts(Starts& starts, const Windows& left, int top, int rows) {
    const auto [side, stride] = left.window;
    const int across = left.window.shrunk(left.width);
    for (int row = 0; row < divided_up(rows, kHeight) * kHeight; ++row) {
      const int place = top + std::min(row, rows - 1);
      const int first_y = place / across * stride - side / 2;
      const int first_x = place % across * stride - side / 2;
      const float** start = &starts[row / kHeight * kHeight * left.taps() + row % kHeight];
      for (int y = first_y; y < first_y + side; ++y) {
        for (int x = first_x; x < first_x + side; ++x, start += kHeight) {
          const bool inside = y >= 0 && y < left.height && x >= 0 && x < left.width;
          *start = inside ? left.data + std::ptrdiff_t{y * left.width + x} * left.pitch : left.zeros;
        }
      }
    }
  }

  DIKKAT_INLINE void finish(float* out, Pair& sums, const Epilogue& epilogue, int row, int column) {
    if (epilogue.scale == nullptr) return write(out, sums);
    if (column == 0) write(epilogue.first_panel + std::ptrdiff_t{row} * kWidth, sums);
    Pair scale;
    Pair shift;
    Pair skip{};
    load(scale, epilogue.scale + column);
    load(shift, epilogue.shift + column);
    if (epilogue.adds) load(skip, out);
    for (const int half : {0, 1}) {
      const Floats value = sums[half] * scale[half] + shift[half] + skip[half];
      sums[half] = value < epilogue.floor ? Floats(epilogue.floor) : value;
    }
    write(out, sums);
  }

  // Moving the pointers on costs nearly as much as the arithmetic, so it is done once for this many terms.
  static constexpr int kTermsOfTurn = kWide == 4 ? 4 : 1;

  // Adds `count` terms of each row to a tile's sums. `ahead` is prefetched, and moves on by `step` in each whole turn.
  DIKKAT_INLINE void add_tap(std::array<Pair, kHeight>& sums, const float* const* starts, const float* weights_row,
                             int count, const char*& ahead, int step) {
    std::array<const float*, kHeight> terms;
#pragma unroll
    for (int i = 0; i < kHeight; ++i) terms[i] = starts[i];
#pragma nounroll
    for (;; count -= kTermsOfTurn, weights_row += kTermsOfTurn * kWidth) {
      prefetch(ahead);
#pragma unroll
      for (int k = 0; k < kTermsOfTurn; ++k) {
        Pair weights;
        load(weights, weights_row + k * kWidth);
#pragma unroll
        for (int i = 0; i < kHeight; ++i) add_product(sums[i], terms[i][k], weights);
        // This also keeps a browser from putting all the turn's loads first, which would not fit the registers.
        if (count == k + 1) return;
      }
      ahead += step;
#pragma unroll
      for (int i = 0; i < kHeight; ++i) terms[i] += kTermsOfTurn;
    }
  }

  // The panel stays in the cache while every strip of the block passes it, and meanwhile the next is prefetched.
  DIKKAT_INLINE void multiply_block(const Product& product, const Starts& starts, int top, int rows, int index,
                                    const float* panel) {
    const Panels& panels = product.weights;
    const Epilogue epilogue = product.epilogue;
    const int channels = product.left.channels;
    const float* end = panel + product.left.terms() * kWidth;
    const std::ptrdiff_t stride = panels.count * kWidth;
    const float* next = panels.data + std::ptrdiff_t{(index + 1) % panels.count} * panels.size;
    const char* ahead = reinterpret_cast<const char*>(next);
    const int step = kTermsOfTurn * kWidth * bytes_each(panels.precision) / divided_up(rows, kHeight);
    const float* const* start = starts.data();
    for (int row = top; row < top + rows; row += kHeight) {
      std::array<Pair, kHeight> sums{};
      const float* weights_row = panel;
      do {
        add_tap(sums, start, weights_row, channels, ahead, step);
        start += kHeight;
        weights_row += channels * kWidth;
      } while (weights_row != end);
#pragma unroll
      for (int i = 0; i < kHeight; ++i) {
        if (row + i < top + rows)
          finish(product.out + (row + i) * stride + index * kWidth, sums[i], epilogue, row + i, index * kWidth);
      }
    }
  }

  template <Precision kPrecision>
  DIKKAT_INLINE void widen(float* to, const float* panel, int rows) {
    const Reader<kPrecision> read;
    for (int k = 0; k < rows; ++k) {
      Pair weights;
      read(weights, panel + k * read.kRowSize);
      write(to + k * kWidth, weights);
    }
  }

  DIKKAT_INLINE void run(const Product& product, int first, int end, int thread) {
    const Panels& panels = product.weights;
    if (product.is_single_row()) {
      for (int job = first; job < end; ++job) {
        if (panels.precision == Precision::kF32) multiply_row<Precision::kF32>(product, job);
        if (panels.precision == Precision::kBf16) multiply_row<Precision::kBf16>(product, job);
        if (panels.precision == Precision::kF16) multiply_row<Precision::kF16>(product, job);
      }
      return;
    }
    Starts starts;
    for (int job = first; job < end; ++job) {
      const int index = job % panels.count;
      const int top = job / panels.count * Product::kRowsOfBlock;
      const int rows = std::min(Product::kRowsOfBlock, product.left.rows() - top);
      if (job == first || index == 0) find_starts(starts, product.left, top, rows);
      const float* panel = panels.data + std::ptrdiff_t{index} * panels.size;
      if (panels.precision != Precision::kF32) {
        const int terms = product.left.terms();
        float* room = product.widened + std::ptrdiff_t{thread} * terms * kWidth;
        panels.precision == Precision::kBf16 ? widen<Precision::kBf16>(room, panel, terms)
                                             : widen<Precision::kF16>(room, panel, terms);
        panel = room;
      }
      multiply_block(product, starts, top, rows, index, panel);
    }
  }

  // A block is kRowsAtOnce rows of the few panels that make kDepth columns, as float32.
  static constexpr int kDepth = 64;
  using Block = std::array<float, kRowsAtOnce * kDepth>;

  // Adds to kVectors vectors in each of as many rows of `out` as make kRowsAtOnce sums.
  template <int kVectors>
  DIKKAT_INLINE void add_tile(float* out, const float* block, const float* right, int depth, int lanes) {
    std::array<Floats, kRowsAtOnce> sums;
    const auto place = [=](int i) { return out + i / kVectors * lanes + i % kVectors * kWide; };
#pragma unroll
    for (int i = 0; i < kRowsAtOnce; ++i) std::memcpy(&sums[i], place(i), sizeof(Floats));
#pragma nounroll
    for (const float* end = block + depth; block != end; ++block, right += lanes) {
      std::array<Floats, kVectors> terms;
#pragma unroll
      for (int i = 0; i < kVectors; ++i) std::memcpy(&terms[i], right + i * kWide, sizeof(Floats));
#pragma unroll
      for (int i = 0; i < kRowsAtOnce; ++i) add_product(sums[i], block[i / kVectors * kDepth], terms[i % kVectors]);
    }
#pragma unroll
    for (int i = 0; i < kRowsAtOnce; ++i) std::memcpy(place(i), &sums[i], sizeof(Floats));
  }

  DIKKAT_INLINE void add_block(float* out, const Block& block, const float* right, int depth, int lanes) {
    int lane = 0;
    for (; lane + kWidth <= lanes; lane += kWidth) {
      for (const int row : {0, kRowsAtOnce / 2})
        add_tile<2>(out + row * lanes + lane, &block[row * kDepth], right + lane, depth, lanes);
    }
    if (lane < lanes) add_tile<1>(out + lane, block.data(), right + lane, depth, lanes);
  }

  template <Precision kPrecision>
  DIKKAT_INLINE void multiply_transposed(const TransposedProduct& product, int first_row, int end_row) {
    constexpr int kPanels = kDepth / kWidth;
    const Reader<kPrecision> read;
    const auto [data, count, size, precision] = product.weights;
    alignas(64) Block block{};
    for (int first = 0; first < count; first += kPanels) {
      const int panels = std::min(kPanels, count - first);
      const int ahead = first + 2 * kPanels <= count ? kPanels * size : 0;
      for (int top = first_row; top < end_row; top += kRowsAtOnce) {
        const int rows = std::min(kRowsAtOnce, end_row - top);
        for (int i = 0; i < panels; ++i) {
          const float* from = data + std::ptrdiff_t{first + i} * size + top * read.kRowSize;
          for (int at = 0; at < rows * read.kRowSize; at += 16)
            prefetch(reinterpret_cast<const char*>(from + ahead + at));
          for (int row = 0; row < rows; ++row) {
            Pair weights;
            read(weights, from + row * read.kRowSize);
            write(&block[row * kDepth + i * kWidth], weights);
          }
        }
        add_block(product.out + top * product.lanes, block, product.right + first * kWidth * product.lanes,
                  panels * kWidth, product.lanes);
      }
    }
  }

  DIKKAT_INLINE void run(const TransposedProduct& product, int first, int end, int /*thread*/) {
    constexpr int kRows = TransposedProduct::kRowsOfJob;
    // Two jobs at a time keep the rows of `out` in the cache, and read long runs of each panel.
    for (int job = first; job < end; job += 2) {
      const int top = job * kRows;
      const int bottom = std::min(std::min(job + 2, end) * kRows, product.rows);
      const Precision precision = product.weights.precision;
      if (precision == Precision::kF32) multiply_transposed<Precision::kF32>(product, top, bottom);
      if (precision == Precision::kBf16) multiply_transposed<Precision::kBf16>(product, top, bottom);
      if (precision == Precision::kF16) multiply_transposed<Precision::kF16>(product, top, bottom);
    }
  }
};

#undef DIKKAT_INLINE

// The heights are those at which a tile's sums just fit the registers.
template <class Kind>
[[gnu::noinline]] void run_by_fours(const Kind& work, int first, int end, int thread) {
  Tiles<4, 4>::run(work, first, end, thread);
}
#ifdef __x86_64__
template <class Kind>
[[gnu::target("avx2,fma")]] void run_by_eights(const Kind& work, int first, int end, int thread) {
  Tiles<8, 6>::run(work, first, end, thread);
}
template <class Kind>
[[gnu::target("avx512f"), clang::min_vector_width(512)]] void run_by_sixteens(const Kind& work, int first, int end,
                                                                              int thread) {
  Tiles<16, 8>::run(work, first, end, thread);
}
#endif

template <class Kind>
void run_widest(const Kind& work, int first, int end, int thread) {
#ifdef __x86_64__
  if (panel_width() == 32) return run_by_sixteens(work, first, end, thread);
  if (panel_width() == 16) return run_by_eights(work, first, end, thread);
#endif
  run_by_fours(work, first, end, thread);
}

}  // namespace

void gemm_jobs(const Work& work, int first, int end, int thread) {
  if (const auto* product = std::get_if<Product>(&work)) run_widest(*product, first, end, thread);
  if (const auto* product = std::get_if<TransposedProduct>(&work)) run_widest(*product, first, end, thread);
}

}  // namespace dikkat
