#include "models/journal.hpp"

#include <algorithm>
#include <cmath>

#include "base/refusal.hpp"
#include "math/statistics.hpp"

namespace dikkat {
namespace {

// Most neurons are silent, so the first few would make an empty picture.
Matrix busiest_columns(const Matrix& neurons) {
  std::vector<float> busy(neurons.columns());
  for (int row = 0; row < neurons.rows(); ++row)
    std::ranges::transform(neurons.row(row), busy, busy.begin(), [](float a, float sum) { return sum + std::abs(a); });
  std::vector<int> best = largest(busy, std::min(neurons.columns(), kPictureColumns));
  std::ranges::sort(best);
  const Matrix picture(neurons.rows(), count_of(best));
  for (int i = 0; i < picture.columns(); ++i) picture.slice_columns(i, 1).copy_from(neurons.slice_columns(best[i], 1));
  return picture;
}

}  // namespace

void Journal::silence(const std::string& part, int layer, const Operation& operation, Matrix& result) const {
  const int width = result.columns() / operation.heads;
  for (int head = 0; operation.name == "context" && head < operation.heads; ++head) {
    if (options_.silenced.contains({layer + 1, head + 1, part})) result.slice_columns(head * width, width).fill(0);
  }
}

Matrix Journal::run(const std::string& part, int layer, Stage stage) {
  Entry& entry = entries_[stage_prefix(part, layer)];
  const Hook hook = [&](const Operation& operation, Matrix& result) {
    silence(part, layer, operation, result);
    if (std::ranges::count(options_.kept, operation.name) > 0)
      entry.results[operation.name] = operation.name == "neurons" ? busiest_columns(result) : result;
    return Fate::kDrop;
  };
  const bool watched = !options_.kept.empty() || !options_.silenced.empty();
  entry.cache.capacity = options_.cache;
  Pass pass(weights_->under(stage_prefix(part, layer)),
            {.hook = watched ? hook : nullptr, .cache = options_.cache > 0 ? &entry.cache : nullptr});
  entry.output = stage(pass).value;
  entry.stage = std::move(stage);
  if (!all_finite(entry.output)) throw Refusal("model.safetensors", "model-overflow");
  return entry.output;
}

int Journal::layers(const std::string& part) const {
  int count = 0;
  while (entries_.contains(stage_prefix(part, count))) ++count;
  return count;
}

const Matrix& Journal::output(const std::string& part, int layer) const {
  return entries_.at(stage_prefix(part, layer)).output;
}

const Matrix& Journal::result(const std::string& part, int layer, const std::string& name) const {
  return entries_.at(stage_prefix(part, layer)).results.at(name);
}

Matrix Journal::stacked(const std::string& part, const std::string& name) const {
  std::vector<Matrix> all(layers(part));
  for (int layer = 0; layer < count_of(all); ++layer) all[layer] = result(part, layer, name);
  return stack_of(all);
}

void Journal::open(const std::string& part, int layer, DataFile& answer) const {
  const Hook hook = [&](const Operation& operation, Matrix& result) {
    silence(part, layer, operation, result);
    return Fate::kKeep;
  };
  Pass pass(weights_->under(stage_prefix(part, layer)), {.hook = hook});
  entries_.at(stage_prefix(part, layer)).stage(pass);
  for (const auto& [operation, result] : pass.records()) {
    put_operation(answer, operation);
    put(answer, operation.name, result);
  }
}

Matrix stack_of(const std::vector<Matrix>& parts) {
  if (parts.empty()) return {};
  Matrix stack = Matrix::uninitialized(count_of(parts) * parts[0].rows(), parts[0].columns());
  for (int i = 0; i < count_of(parts); ++i) plane_of(stack, i, parts[0].rows()).copy_from(parts[i]);
  return stack;
}

Named PostNormLayer::attend(Pass& pass, const Named& x, const Named& asking, const Named& offering,
                            const Named& giving) const {
  const Named q = pass.linear("q", asking);
  const Named k = pass.linear("k", offering);
  const Named context = pass.attention("", q, {k, pass.linear("v", giving)}, heads, {{k.value.rows()}});
  return pass.layer_norm("attention", pass.add("attended", x, pass.linear("attention_out", context)), epsilon);
}

Named PostNormLayer::feed_forward(Pass& pass, const Named& x) const {
  const Named neurons = pass.activate("neurons", pass.linear("hidden", x), activation);
  return pass.layer_norm("mlp", pass.add("stream_out", x, pass.linear("mlp_out", neurons)), epsilon);
}

}  // namespace dikkat
