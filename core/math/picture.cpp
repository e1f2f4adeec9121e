#include "math/picture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace dikkat {
namespace {

constexpr int kFixedOne = 1 << 22;

// What one new pixel is mixed from.
struct Taps {
  int first = 0;
  std::vector<int> weights;  // in fixed point
};

Taps taps_of(int position, int old_length, int new_length) {
  const double scale = 1.0 * old_length / new_length;
  const double reach = std::max(scale, 1.0);
  const double middle = (position + 0.5) * scale;
  Taps taps{std::max(0, static_cast<int>(std::lround(middle - reach)))};
  const int end = std::min(old_length, static_cast<int>(std::lround(middle + reach)));
  std::vector<double> heights;
  for (int i = taps.first; i < end; ++i) heights.push_back(std::max(0.0, 1 - std::abs(i + 0.5 - middle) / reach));
  const double total = std::accumulate(heights.begin(), heights.end(), 0.0);
  for (const double height : heights) taps.weights.push_back(static_cast<int>(std::lround(height / total * kFixedOne)));
  return taps;
}

// Changes the width, and swaps rows with columns. Done twice, that resizes both ways.
Picture resized_and_turned(const Picture& picture, int width) {
  Picture out{picture.height, width, std::string(std::size_t{3} * width * picture.height, 0)};
  std::vector<Taps> all(width);
  for (int x = 0; x < width; ++x) all[x] = taps_of(x, picture.width, width);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int colour = 0; colour < 3; ++colour) {
        int total = kFixedOne / 2;
        int at = 3 * (y * picture.width + all[x].first - 1) + colour;
        for (const int weight : all[x].weights) total += weight * static_cast<unsigned char>(picture.pixels[at += 3]);
        out.pixels[3 * (x * out.width + y) + colour] = static_cast<char>(std::min(total / kFixedOne, 255));
      }
    }
  }
  return out;
}

}  // namespace

Picture resized(const Picture& picture, int width, int height) {
  return resized_and_turned(resized_and_turned(picture, width), height);
}

Picture fitted(const Picture& picture, int side, int longest) {
  const double shorter = std::min(picture.width, picture.height);
  const double longer = std::max(picture.width, picture.height);
  const double exact = longer / shorter * side > longest ? longest * shorter / longer : side;
  const int across = std::max(static_cast<int>(std::nearbyint(exact)), 1);
  const int along = static_cast<int>(across == shorter && longer <= longest ? longer : exact * longer / shorter);
  return picture.width < picture.height ? resized(picture, across, along) : resized(picture, along, across);
}

}  // namespace dikkat
