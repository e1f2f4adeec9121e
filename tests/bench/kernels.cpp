// The labs' own code, for rivals.js and growth.js.
// Inputs are written into `input` and `weights`, and results read from `result`.
#include <malloc.h>

#include "format/scene.hpp"
#include "labs/signal/network.hpp"
#include "math/attention.hpp"
#include "math/product.hpp"
#include "math/statistics.hpp"
#include "scene/runner.hpp"

#define BENCH_EXPORT extern "C" __attribute__((used, visibility("default")))

using namespace dikkat;

namespace {

Matrix input;
Matrix weights;
Matrix result;
int bytes_held = 0;
int numbers = 0;

}  // namespace

BENCH_EXPORT float* bench_input(int rows, int width) { return (input = Matrix(rows, width)).data(); }
BENCH_EXPORT float* bench_weights(int count) {
  return (weights = Matrix(count * input.columns(), input.columns())).data();
}

// Each layer's standard deviation.
BENCH_EXPORT float* bench_signal() {
  const int layers = weights.rows() / input.columns();
  Network network("batchnorm", input, layers, Activation::kTanh, NormOptions{}, false);
  PackedMatrix packed;
  result = Matrix(1, layers);
  for (int layer = 0; layer < layers; ++layer) {
    packed.pack(plane_of(weights, layer, input.columns()), false);
    network.forward(layer + 1, packed);
    result(0, layer) = static_cast<float>(standard_deviation(network.outputs(layer + 1).flat()));
  }
  return result.data();
}

// The context. The scores and weights are kept too, as the lab keeps them.
BENCH_EXPORT float* bench_attention(int heads) {
  const auto projected = [](int which) { return multiply(input, plane_of(weights, which, input.columns())); };
  result = attend(projected(0), projected(1), projected(2), {.heads = heads}).context;
  return result.data();
}

// Computes a whole scene, and notes what its trace and memo hold.
BENCH_EXPORT void bench_scene(const char* json) {
  const Params params = scene_from_json(json).params;
  const auto before = mallinfo().uordblks;
  Runner runner;
  runner.start(params);
  const auto trace = runner.advance(Milliseconds::max());
  bytes_held = static_cast<int>(mallinfo().uordblks - before);
  numbers = 0;
  for (const Tensor& tensor : trace->listing()) numbers += tensor.values.size();
}
BENCH_EXPORT int bench_bytes_held() { return bytes_held; }
BENCH_EXPORT int bench_numbers() { return numbers; }
