#include "labs/signal/summary.hpp"

#include <algorithm>
#include <cmath>

#include "labs/shared/histograms.hpp"
#include "math/histogram.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

constexpr int kBins = 25;
// An output this close to the end of its range passes back about a fiftieth of the gradient or less.
constexpr float kSaturated = 0.99F;

// How many of a layer's outputs are saturated, or for ReLU how many belong to a unit that is off for every sample.
int count_stuck(const Matrix& outputs, Activation activation) {
  if (activation == Activation::kLinear) return 0;
  if (activation == Activation::kRelu) {
    std::vector<int> fires(outputs.columns());
    for (int i = 0; i < outputs.rows(); ++i) {
      for (int unit = 0; unit < outputs.columns(); ++unit) fires[unit] += outputs(i, unit) != 0 ? 1 : 0;
    }
    return static_cast<int>(std::ranges::count(fires, 0)) * outputs.rows();
  }
  return activation == Activation::kTanh ? count_beyond(outputs.flat(), 0, kSaturated)
                                         : count_beyond(outputs.flat(), 0.5F, kSaturated / 2);
}

Bins bins_for(Activation activation) {
  const bool bounded = activation == Activation::kTanh || activation == Activation::kSigmoid;
  const bool positive = activation == Activation::kRelu || activation == Activation::kSigmoid;
  const float high = bounded ? 1 : 3;
  return {positive ? 0 : -high, high};
}

void add_spread_curve(Trace& trace, std::string name, const Matrix& spreads, const Tensor& stack) {
  trace.add(std::move(name), spreads).as_list(stack.plane_axis).made_by([source = stack.name](const Trace&, Index at) {
    return deviation_of(source, at.column);
  });
}

// The forward pass overflows at its first bad layer, the backward pass at its last.
void notice_overflow(Trace& trace, const std::string& network, std::span<const float> forward,
                     std::span<const float> backward) {
  const auto overflowed = [](float value) { return !std::isfinite(value); };
  if (const auto bad = std::ranges::find_if(forward, overflowed); bad != forward.end()) {
    trace.notice("overflow",
                 {{"@network", "param.network.choice." + network}, {"layer", std::to_string(bad - forward.begin())}});
  } else if (const auto last = std::find_if(backward.rbegin(), backward.rend(), overflowed); last != backward.rend()) {
    trace.notice("gradient-overflow", {{"@network", "param.network.choice." + network},
                                       {"layer", std::to_string(backward.rend() - last - 1)}});
  }
}

}  // namespace

Summary::Summary(int layers, Activation activation)
    : activation_(activation),
      spreads_(1, layers + 1),
      gradient_spreads_(1, layers + 1),
      stuck_counts_(1, layers),
      shares_(layers, kBins) {}

void Summary::take_outputs(int layer, const Matrix& outputs, const Matrix& activated) {
  spreads_(0, layer) = static_cast<float>(standard_deviation(outputs.flat()));
  if (layer == 0) return;
  stuck_counts_(0, layer - 1) = static_cast<float>(count_stuck(activated, activation_));
  histogram(shares_.row(layer - 1), activated.flat(), bins_for(activation_));
}

void Summary::take_gradients(int layer, const Matrix& gradients) {
  gradient_spreads_(0, layer) = static_cast<float>(standard_deviation(gradients.flat()));
}

void Summary::record(Trace& trace, const std::string& network) const {
  const Tensor& outputs = trace["activations_" + network];
  const int total = outputs.rows() * outputs.columns();
  add_spread_curve(trace, "std_" + network, spreads_, outputs);
  add_spread_curve(trace, "grad_" + network, gradient_spreads_, trace["gradients_" + network]);
  trace.add("stuck_" + network, scaled(stuck_counts_, 1 / static_cast<float>(total)))
      .as_list({.name = "layer"})
      .about("stuck")
      .from_zero_to_one()
      .made_by([counts = stuck_counts_, total](const Trace&, Index at) {
        return number(counts(0, at.column)) / number(total);
      });
  add_histogram(trace, "histogram_" + network, shares_, total, bins_for(activation_)).about("histogram").row_axis.name =
      "layer";
  notice_overflow(trace, network, spreads_.flat(), gradient_spreads_.flat());
}

}  // namespace dikkat
