#include "models/vision/convolution.hpp"

#include <algorithm>

namespace dikkat {
namespace {

// The row of `in` under one tap of the window that makes `place`; null outside the map.
const float* under_tap(const FeatureMap& in, Window window, int place, int tap) {
  const int width = window.shrunk(in.width);
  const int y = place / width * window.stride + tap / window.side - window.side / 2;
  const int x = place % width * window.stride + tap % window.side - window.side / 2;
  return y < 0 || y >= in.height || x < 0 || x >= in.width ? nullptr : &in.values(y * in.width + x, 0);
}

}  // namespace

FeatureMap FeatureMap::after(Window window, int channels) const {
  const int places = window.shrunk(height) * window.shrunk(width);
  return {window.shrunk(height), window.shrunk(width), Matrix::uninitialized(places, channels)};
}

void convolve(MatrixRef out, const FeatureMap& in, const StoredMatrix& filters, Window window,
              const Epilogue& epilogue) {
  const int channels = in.values.columns();
  const Matrix zeros(1, channels);
  filters.multiply_into(out, {in.values.data(), channels, channels, in.height, in.width, window, zeros.data()},
                        epilogue);
}

FeatureMap pooled(const FeatureMap& in, Window window) {
  FeatureMap out = in.after(window, in.values.columns());
  out.values.fill(-kInfinity);
  for (int place = 0; place < out.values.rows(); ++place) {
    const std::span<float> best = out.values.row(place);
    for (int tap = 0; tap < window.side * window.side; ++tap) {
      if (const float* row = under_tap(in, window, place, tap))
        std::transform(best.begin(), best.end(), row, best.begin(), [](float a, float b) { return a < b ? b : a; });
    }
  }
  return out;
}

}  // namespace dikkat
