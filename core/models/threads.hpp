// Spreads a product over the processor's cores. The page's engine defines these in web/engine/engine.cpp instead.
#pragma once

#include "models/gemm.hpp"

namespace dikkat {

int thread_count();
// Returns once all the jobs are done.
void run_on_threads(const Work& work, int jobs);

}  // namespace dikkat
