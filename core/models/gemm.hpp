// The inner loops of a product with a StoredMatrix, for the widest vectors that the processor has.
//
// A panel is a block of the weight matrix's columns, two SIMD vectors wide, stored row after row. In a panel of 16-bit
// numbers, each 32 bits hold a column of the first vector in their low half and one of the second in their high half,
// so that widening needs no shuffle.
//
// A product is cut into jobs, which write to different places. Each number is summed by one job, term by term, so the
// result does not depend on how many threads share the jobs.
//
// In a page gemm.cpp is a WebAssembly module of its own, so it must not allocate, throw, or have static data.
#pragma once

#include <algorithm>
#include <variant>

namespace dikkat {

enum class Precision { kF32, kBf16, kF16 };

constexpr int bytes_each(Precision precision) { return precision == Precision::kF32 ? 4 : 2; }
constexpr int divided_up(int count, int step) { return (count + step - 1) / step; }

inline int panel_width() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return 32;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return 16;
#endif
  return 8;
}

struct Panels {
  const float* data;  // the first row that is used, in the first panel
  int count;
  int size;  // from one panel to the next, in floats
  Precision precision;
};

// A square window, with zeros round the map so that at a stride of 1 nothing shrinks.
struct Window {
  static constexpr int kLargestSide = 7;
  int side = 1;
  int stride = 1;

  int shrunk(int length) const { return (length - 1) / stride + 1; }
};

// The left operand of a product. Each of its rows is one window of a map, place after place. A plain matrix is a map of
// width 1, seen through a window of side 1.
struct Windows {
  const float* data;  // (height × width) × channels
  int pitch;          // from one place to the next, in floats
  int channels;
  int height;
  int width = 1;
  Window window;
  const float* zeros = nullptr;  // as many as `channels`, if the window is larger than one place

  int rows() const { return window.shrunk(height) * window.shrunk(width); }
  int taps() const { return window.side * window.side; }
  int terms() const { return taps() * channels; }
};

// What a ResNet does to each sum: max(sum × scale + shift, floor), after adding what `out` held if `adds`.
struct Epilogue {
  const float* scale = nullptr;  // one for each column. Without it, the sums are written as they are
  const float* shift = nullptr;
  bool adds = false;
  float floor = 0;
  float* first_panel = nullptr;  // rows × panel width: it gets the first panel's plain sums
};

// out = left · weights
struct Product {
  // A job is a block of rows and one panel. A single row takes several panels in a job.
  static constexpr int kRowsOfBlock = 96;
  static constexpr int kPanelsAtOnce = 4;

  float* out;  // rows × (panels × panel width)
  Windows left;
  Panels weights;
  Epilogue epilogue;
  float* widened;  // for 16-bit weights, room for a panel in float32 for each thread

  bool is_single_row() const { return left.rows() * left.taps() == 1 && epilogue.scale == nullptr; }
  int jobs() const {
    return is_single_row() ? divided_up(weights.count, kPanelsAtOnce)
                           : divided_up(left.rows(), kRowsOfBlock) * weights.count;
  }
};

// out += weights · right. This is (x · weightsᵀ)ᵀ, with `right` the transpose of x, so the panels are read in the order
// in which they are stored, and the rows of x lie side by side in a SIMD vector.
struct TransposedProduct {
  static constexpr int kRowsAtOnce = 8;
  static constexpr int kRowsOfJob = 8 * kRowsAtOnce;

  float* out;          // (`rows` rounded up to kRowsAtOnce) × lanes
  const float* right;  // (panels × panel width) × lanes
  int lanes;           // a multiple of half a panel's width
  Panels weights;
  int rows;

  int jobs() const { return divided_up(rows, kRowsOfJob); }
};

using Work = std::variant<Product, TransposedProduct>;

// Does the jobs [first, end). Calls that run at the same time must have different values of `thread`.
extern "C" void gemm_jobs(const Work& work, int first, int end, int thread);

}  // namespace dikkat
