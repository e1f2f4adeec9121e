#include "models/threads.hpp"

#include <cstdint>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace dikkat {

int thread_count() {
#ifdef _OPENMP
  return omp_get_max_threads();
#else
  return 1;
#endif
}

void run_on_threads(const Work& work, int jobs) {
  const int threads = thread_count();
  const auto first_job = [=](int thread) { return static_cast<int>(std::int64_t{jobs} * thread / threads); };
#pragma omp parallel for schedule(static)
  for (int thread = 0; thread < threads; ++thread) gemm_jobs(work, first_job(thread), first_job(thread + 1), thread);
}

}  // namespace dikkat
