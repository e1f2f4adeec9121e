// The two things that limit a product, each alone. It stands in for gemm.cpp, so the engine's threads can run it.
#include <array>
#include <cstring>

namespace {

using Floats [[clang::ext_vector_type(4)]] = float;

// As in contestant.js.
constexpr int kTurnsOfJob = 100'000;
constexpr int kSums = 12;
constexpr int kBytesOfJob = 1 << 20;

template <int kCount>
void keep(const std::array<Floats, kCount>& sums) {
  Floats total{};
  for (const Floats& sum : sums) total += sum;
  [[maybe_unused]] const volatile Floats kept = total;
}

void multiply_and_add(int job) {
  const volatile float one = 1;
  const Floats factor = one;
  std::array<Floats, kSums> sums;
  for (int i = 0; i < kSums; ++i) sums[i] = static_cast<float>(job + i);
#pragma nounroll
  for (int turn = 0; turn < kTurnsOfJob; ++turn) {
#pragma unroll
    for (int i = 0; i < kSums; ++i) {
#ifdef __wasm_relaxed_simd__
      sums[i] = __builtin_wasm_relaxed_madd_f32x4(factor, factor, sums[i]);
#else
      // Half the sums are multiplied twice and the others added to twice, which is as many operations.
      sums[i] = i % 2 == 0 ? sums[i] * factor * factor : sums[i] + factor + factor;
#endif
    }
  }
  keep<kSums>(sums);
}

// Memory delivers several distant runs at once faster than one.
void read_memory(const char* bytes) {
  constexpr int kRuns = 4;
  constexpr int kRun = kBytesOfJob / kRuns;
  std::array<Floats, 2 * kRuns> sums{};
#pragma nounroll
  for (const char* end = bytes + kRun; bytes != end; bytes += 2 * sizeof(Floats)) {
#pragma unroll
    for (int i = 0; i < 2 * kRuns; ++i) {
      Floats numbers;
      std::memcpy(&numbers, bytes + i / 2 * kRun + i % 2 * sizeof(Floats), sizeof numbers);
      sums[i] += numbers;
    }
  }
  keep<2 * kRuns>(sums);
}

}  // namespace

// Each job reads its part of `memory`, or multiplies if there is none.
extern "C" void gemm_jobs(const char* memory, int first, int end, int /*thread*/) {
  for (int job = first; job < end; ++job)
    memory == nullptr ? multiply_and_add(job) : read_memory(memory + job * kBytesOfJob);
}
