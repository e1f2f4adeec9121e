// One batch through three deep networks that share their weights: plain, with BatchNorm and with LayerNorm.
#include <algorithm>
#include <cmath>

#include "labs/registry.hpp"
#include "labs/shared/histograms.hpp"
#include "labs/signal/network.hpp"
#include "math/random.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

constexpr int kBins = 25;
// An output this close to the end of its range passes back about a fiftieth of the gradient or less.
constexpr float kSaturated = 0.99F;

struct Draws {
  Random random;
  Matrix input;    // batch × width
  Matrix weights;  // (layers × width) × width, before scaling
  int layers_drawn = 0;
  Matrix upstream;  // batch × width: the gradient that arrives at the last layer
};

void check(const Params& params) {
  const double width = params.number("width");
  check_joint_limit("layers", "layers × width × (width + 4 × batch)",
                    params.number("layers") * width * (width + 4 * params.number("batch")), 12e6);
}

std::vector<Mark> named_scales(const Params& params) {
  return {{"mark.xavier", std::sqrt(1 / params.number("width"))}, {"mark.he", std::sqrt(2 / params.number("width"))}};
}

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

Task add_spread_curve(Trace& trace, std::string name, const Tensor& stack) {
  const Matrix spreads(1, stack.planes);
  for (int layer = 0; layer < stack.planes; ++layer) {
    spreads(0, layer) = static_cast<float>(standard_deviation(stack.plane(layer).flat()));
    if (layer % 16 == 15) co_yield 0;
  }
  trace.add(std::move(name), spreads).as_list(stack.plane_axis).made_by([source = stack.name](const Trace&, Index at) {
    return deviation_of(source, at.column);
  });
}

void add_distributions(Trace& trace, const std::string& network, Activation activation) {
  const Tensor& outputs = trace["activations_" + network];
  const int layers = outputs.planes - 1;
  const Matrix counts(1, layers);
  for (int layer = 0; layer < layers; ++layer) {
    counts(0, layer) = static_cast<float>(count_stuck(outputs.plane(layer + 1), activation));
  }
  const int total = outputs.rows() * outputs.columns();
  trace.add("stuck_" + network, scaled(counts, 1 / static_cast<float>(total)))
      .as_list({.name = "layer"})
      .about("stuck")
      .from_zero_to_one()
      .made_by([=](const Trace&, Index at) { return number(counts(0, at.column)) / number(total); });

  const bool bounded = activation == Activation::kTanh || activation == Activation::kSigmoid;
  const bool positive = activation == Activation::kRelu || activation == Activation::kSigmoid;
  const float high = bounded ? 1 : 3;
  const Matrix hidden = outputs.values.slice_rows(outputs.rows(), layers * outputs.rows());
  add_histogram(trace, "histogram_" + network, hidden, layers, kBins, positive ? 0 : -high, high)
      .about("histogram")
      .row_axis.name = "layer";
}

// The forward pass overflows at its first bad layer, the backward pass at its last.
void notice_overflow(Trace& trace, const std::string& network) {
  const auto overflowed = [](float value) { return !std::isfinite(value); };
  const std::span<const float> forward = trace["std_" + network].values.flat();
  const std::span<const float> backward = trace["grad_" + network].values.flat();
  if (const auto bad = std::ranges::find_if(forward, overflowed); bad != forward.end()) {
    trace.notice("overflow",
                 {{"@network", "param.network.choice." + network}, {"layer", std::to_string(bad - forward.begin())}});
  } else if (const auto last = std::find_if(backward.rbegin(), backward.rend(), overflowed); last != backward.rend()) {
    trace.notice("gradient-overflow", {{"@network", "param.network.choice." + network},
                                       {"layer", std::to_string(backward.rend() - last - 1)}});
  }
}

// Layer by layer and side by side, so that each layer's weights are packed once for all of them.
Task run_networks(std::vector<Network*> networks, const Tensor& weights, const Matrix& upstream) {
  const int layers = weights.planes;
  // A pause reads the clock, which is not worth doing in a run of a few milliseconds.
  const bool large = static_cast<double>(weights.values.size()) * upstream.rows() > 5e6;
  PackedMatrix packed;
  for (int layer = 0; layer < layers; ++layer) {
    packed.pack(weights.plane(layer), false);
    for (Network* network : networks) {
      network->forward(layer, packed);
      if (large) co_yield share(layer, 2 * layers);
    }
  }
  for (Network* network : networks) network->start_backward(upstream);
  for (int layer = layers - 1; layer >= 0; --layer) {
    packed.pack(weights.plane(layer), true);
    for (Network* network : networks) {
      network->backward(layer, packed);
      if (large) co_yield share(2 * layers - layer, 2 * layers);
    }
  }
}

Activation activation_of(const Params& params) { return static_cast<Activation>(params.choice_index("activation")); }

Task report_network(Trace& trace, const Network& network, std::string name) {
  network.record(trace);
  for (Task curve = add_spread_curve(trace, "std_" + name, trace["activations_" + name]); curve.resume();) co_yield 1;
  for (Task curve = add_spread_curve(trace, "grad_" + name, trace["gradients_" + name]); curve.resume();) co_yield 1;
  add_distributions(trace, name, activation_of(trace.params()));
  notice_overflow(trace, name);
}

Words inputs_of(const std::string& network) {
  Words inputs{"seed", "batch", "width", "layers", "input", "init_std", "activation"};
  if (network == "batchnorm") inputs.emplace_back("formula");
  return inputs;
}

Task add_networks(Trace& trace, Memo& memo) {
  struct Kept {
    Network network;
    bool has_run = false;
  };
  const Params& params = trace.params();
  const Words& names = params.parameter("network").choices;
  const std::array<std::optional<NormOptions>, 3> norms{
      std::nullopt, NormOptions{.simple = params.text("formula") == "simple"}, NormOptions{.per_row = true}};
  std::array<Kept*, 3> kept{};
  std::vector<Network*> pending;
  for (int i = 0; i < 3; ++i) {
    kept[i] = &memo.keep(names[i], params, inputs_of(names[i]), [&] {
      return Kept{{names[i], trace["input"].values, params.integer("layers"), activation_of(params), norms[i]}};
    });
    if (!kept[i]->has_run) pending.push_back(&kept[i]->network);
  }
  Task running = run_networks(pending, trace["weights"], trace["upstream"].values);
  while (!pending.empty() && running.resume()) co_yield running.progress();
  for (Kept* one : kept) one->has_run = true;
  co_yield 1;
  for (int i = 0; i < 3; ++i) {
    Task report = add_kept_part(trace, memo, names[i] + " report", inputs_of(names[i]),
                                [&](Trace& part) { return report_network(part, kept[i]->network, names[i]); });
    while (report.resume()) co_yield 1;
  }
}

Task compute(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  const int batch = params.integer("batch");
  const int width = params.integer("width");
  const int layers = params.integer("layers");
  Draws& draws = memo.keep("draws", params, {"seed", "batch", "width", "layers"}, [&] {
    Draws fresh{.random = Random(params.seed("seed")), .weights = Matrix::uninitialized(layers * width, width)};
    fresh.input = fresh.random.randn(batch, width);
    return fresh;
  });
  while (draws.layers_drawn < layers) {
    plane_of(draws.weights, draws.layers_drawn++, width).copy_from(draws.random.randn(width, width));
    co_yield 0.25F * share(draws.layers_drawn, layers);
  }
  if (draws.upstream.empty()) draws.upstream = draws.random.randn(batch, width);

  const Axis samples{.name = "sample"};
  const Axis units{.name = "unit"};
  const float init_std = params.real("init_std");
  trace.add_input("input", draws.input).over(samples, units).unpublished();
  trace.add("upstream", draws.upstream).over(samples, units).unpublished();
  const Matrix& weights =
      memo.derive("weights", {draws.weights, Matrix{{init_std}}}, [&] { return scaled(draws.weights, init_std); });
  trace.add("weights", weights)
      .stacked(layers, {.name = "layer"})
      .over({}, units)
      .about("layer_weights")
      .unpublished()
      .made_by([unscaled = draws.weights, init_std](const Trace&, Index at) {
        return number(unscaled(at.plane * unscaled.columns() + at.row, at.column)) * number(init_std);
      });

  for (Task networks = add_networks(trace, memo); networks.resume();) co_yield 0.25F + 0.75F * networks.progress();
}

}  // namespace

Lab signal_lab() noexcept {
  Parameter init_std = param::real("init_std", 0.1, 0).sliding(0.005, 2, true);
  init_std.marks = named_scales;
  return {.id = "signal",
          .parameters =
              {
                  init_std,
                  param::choice("activation", {"tanh", "relu", "sigmoid", "linear"}),
                  param::integer("layers", 10, 1, limit::kLayers).sliding(1, 50),
                  param::integer("width", 100, 1, limit::kWidth).sliding(2, 256),
                  param::seed("seed", 0),
                  param::choice("axis", {"linear", "log"}).for_display(Place::kMain),
                  param::integer("batch", 32, 2, limit::kBatch).sliding(2, 128).at(Place::kMore),
                  param::choice("formula", {"simple", "pytorch"}).at(Place::kMore),
                  param::matrix("input", "batch", "width"),
                  param::choice("network", {"plain", "batchnorm", "layernorm"}).for_display(),
                  param::integer("layer", 1, 1, limit::kLayers).up_to("layers").for_display(),
              },
          .check = check,
          .compute = compute};
}

}  // namespace dikkat
