#include "models/vision/resnet.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dikkat {
namespace {

constexpr int kSampledChannels = 6;
constexpr int kSampledPlaces = 3;

// A convolution and its BatchNorm.
struct Unit {
  std::string filters;
  std::string norm;
  int inputs = 0;
  int outputs = 0;
  Window window;
  // A bottleneck block has the units kFirst, kInner and kLast. If it changes its input's shape, kShortcut comes first.
  enum Job { kStem, kShortcut, kFirst, kInner, kLast } job = kStem;
  int ends_stage = 0;
};

std::vector<Unit> units_of(const ResNet& net) {
  std::vector<Unit> units{{"conv1", "bn1", 3, 64, {7, 2}}};
  for (int stage = 0, inputs = 64, narrow = 64; stage < count_of(net.blocks); ++stage, narrow *= 2) {
    for (int block = 0; block < net.blocks.at(stage); ++block, inputs = 4 * narrow) {
      const std::string name = "layer" + std::to_string(stage + 1) + "." + std::to_string(block) + ".";
      const int stride = block == 0 && stage > 0 ? 2 : 1;
      if (block == 0)
        units.push_back(
            {name + "downsample.0", name + "downsample.1", inputs, 4 * narrow, {1, stride}, Unit::kShortcut});
      units.push_back({name + "conv1", name + "bn1", inputs, narrow, {1, 1}, Unit::kFirst});
      units.push_back({name + "conv2", name + "bn2", narrow, narrow, {3, stride}, Unit::kInner});
      units.push_back({name + "conv3", name + "bn3", narrow, 4 * narrow, {1, 1}, Unit::kLast});
    }
    units.back().ends_stage = stage + 1;
  }
  return units;
}

// Each colour is normalised by ImageNet's mean and spread.
FeatureMap colours_of(const Picture& picture) {
  constexpr std::array kMean{0.485F, 0.456F, 0.406F};
  constexpr std::array kSpread{0.229F, 0.224F, 0.225F};
  FeatureMap map{picture.height, picture.width, Matrix::uninitialized(picture.height * picture.width, 3)};
  for (int i = 0; i < map.values.size(); ++i)
    map.values.data()[i] =
        (share(static_cast<unsigned char>(picture.pixels.at(i)), 255) - kMean[i % 3]) / kSpread[i % 3];
  return map;
}

// Each place's mean over the channels, less the mean of all places.
Matrix mean_feature(const FeatureMap& map) {
  Matrix means(map.height, map.width);
  for (int place = 0; place < means.size(); ++place) {
    const std::span<const float> row = map.values.row(place);
    means.data()[place] = std::reduce(row.begin(), row.end()) / static_cast<float>(row.size());
  }
  const float level = std::reduce(means.flat().begin(), means.flat().end()) / static_cast<float>(means.size());
  for (float& mean : means.flat()) mean -= level;
  return means;
}

// Rows of kSampledChannels: the stored mean, variance, γ and β; this picture's mean and variance; and the convolution's
// result at kSampledPlaces along the middle of the map.
Matrix norm_sample(const ModelWeights& weights, const Unit& unit, const Matrix& seen, int width) {
  std::vector<Matrix> rows;
  for (const char* name : {"_mean", "_variance", "_gamma", "_beta"})
    rows.push_back(weights.vectors.at(unit.norm + name).slice_columns(0, kSampledChannels));
  const NormStatistics own = normalize(Matrix::uninitialized(seen.rows(), seen.columns()), seen, {});
  rows.insert(rows.end(), {own.mean, own.variance});
  for (int i = 1; i <= kSampledPlaces; ++i)
    rows.push_back(seen.slice_rows(seen.rows() / width / 2 * width + width * i / (kSampledPlaces + 1), 1));
  return stack_of(rows);
}

// Writes into `out`, and returns a sample of the BatchNorm. The last unit of a block adds to `out`, which then starts
// as the skip connection.
Matrix run_unit(const ModelWeights& weights, const Unit& unit, const FeatureMap& in, FeatureMap out) {
  const auto stored = [&](const char* name) { return weights.vectors.at(unit.norm + name); };
  Matrix scale(1, unit.outputs);
  Matrix shift(1, unit.outputs);
  std::ranges::transform(stored("_gamma").flat(), stored("_variance").flat(), scale.data(),
                         [](float gamma, float variance) { return gamma / std::sqrt(variance + kNormEpsilon); });
  std::ranges::transform(scale.flat(), stored("_mean").flat(), shift.data(),
                         [](float a, float mean) { return -a * mean; });
  add_scaled(shift, stored("_beta"));

  Matrix seen = Matrix::uninitialized(out.values.rows(), panel_width());
  const float floor = unit.job == Unit::kShortcut ? -kInfinity : 0;
  convolve(out.values, in, weights.matrices.at(unit.filters), unit.window,
           {scale.data(), shift.data(), unit.job == Unit::kLast, floor, seen.data()});
  return norm_sample(weights, unit, seen.slice_columns(0, kSampledChannels), out.width);
}

}  // namespace

void ResNet::list_weights(WeightList& list) const {
  for (const Unit& unit : units_of(*this)) {
    list.add_table(unit.filters, unit.filters, unit.inputs * unit.window.side * unit.window.side, unit.outputs);
    list.sources.back().side = unit.window.side;
    list.add_norm(unit.norm, unit.norm, unit.outputs);
    list.add_vector(unit.norm + ".running_mean", unit.norm + "_mean", unit.outputs);
    list.add_vector(unit.norm + ".running_var", unit.norm + "_variance", unit.outputs);
  }
}

Task<FeatureMap> ResNet::run(const ModelWeights& weights, const Picture& picture, Tensors& results) const {
  const std::vector<Unit> units = units_of(*this);
  std::vector<Matrix> samples;
  FeatureMap stream = colours_of(picture);
  FeatureMap skip;
  for (const Unit& unit : units) {
    if (unit.job == Unit::kFirst && skip.values.empty()) skip = stream;
    const FeatureMap made = unit.job == Unit::kLast ? std::exchange(skip, {}) : stream.after(unit.window, unit.outputs);
    samples.push_back(run_unit(weights, unit, stream, made));
    (unit.job == Unit::kShortcut ? skip : stream) = unit.job == Unit::kStem ? pooled(made, {3, 2}) : made;
    results["norms"].words.push_back(unit.norm);
    if (unit.ends_stage > 0) results["features_" + std::to_string(unit.ends_stage)] = {mean_feature(stream)};
    co_yield share(count_of(samples), count_of(units));
  }
  results["norms"].values = stack_of(samples);
  co_return stream;
}

}  // namespace dikkat
