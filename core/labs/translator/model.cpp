#include "labs/translator/model.hpp"

#include <algorithm>
#include <cmath>

#include "math/loss.hpp"
#include "math/random.hpp"
#include "math/statistics.hpp"
#include "scene/task.hpp"

namespace dikkat {

void Model::add_slot(std::string name, int rows, int columns, float spread, float start) {
  slot_numbers_[name] = count_of(slots_);
  slots_.push_back({std::move(name), size_, rows, columns, spread, start});
  size_ += rows * columns;
}

void Model::add_linear(const std::string& name, int inputs, int outputs, bool biased) {
  // The spread of nn.Linear's default start.
  add_slot(name + "_w", inputs, outputs, 1 / std::sqrt(3 * static_cast<float>(inputs)));
  if (biased) add_slot(name + "_b", 1, outputs, 0);
}

Matrix Model::initial_weights(std::uint64_t seed) const {
  Random random(seed);
  const Variable all{Matrix(1, size_)};
  for (const Slot& slot : slots_) {
    const Matrix values = weight(all, slot.name).value;
    slot.spread > 0 ? values.copy_from(scaled(random.randn(slot.rows, slot.columns), slot.spread))
                    : values.fill(slot.start);
  }
  return all.value;
}

Variable Model::weight(const Variable& all, const std::string& name) const {
  const auto found = slot_numbers_.find(name);
  if (found == slot_numbers_.end()) return {};
  const Slot& slot = slots_[found->second];
  const auto part = [&](const Matrix& row) {
    return row.empty() ? row
                       : row.slice_columns(slot.offset, slot.rows * slot.columns).reshaped(slot.rows, slot.columns);
  };
  return {part(all.value), part(all.gradient)};
}

std::vector<Sentence> decode_greedily(int sentences, int longest,
                                      const std::function<Matrix(const std::vector<int>&, int)>& next_logits) {
  std::vector<Sentence> results(sentences);
  std::vector<int> last(sentences, kBegin);
  for (int position = 0, open = sentences; position < longest && open > 0; ++position) {
    const Matrix logits = next_logits(last, position);
    for (int i = 0; i < sentences; ++i) {
      if (last[i] == kEnd) continue;
      last[i] = argmax(logits.row(i));
      if (last[i] == kEnd) {
        --open;
      } else {
        results[i].push_back(last[i]);
      }
    }
  }
  return results;
}

float loss_and_gradient(const Model& model, const Variable& weights, const Batch& batch, int most_numbers) {
  const int length = std::max(batch.source_length, batch.target_length);
  const int fitting = most_numbers / (length * model.numbers_per_word(length));
  const int at_once = fitting >= batch.size ? batch.size : std::max(1, fitting / 4);
  const bool learning = !weights.gradient.empty();
  double loss = 0;
  for (int first = 0; first < batch.size; first += at_once) {
    const Batch part = batch.part(first, std::min(at_once, batch.size - first));
    Tape tape(learning);
    const Variable logits = model.logits(tape, weights, part);
    const Matrix gradient = learning ? logits.gradient : logits.value.clone();
    // The loss is a mean over the whole batch's words.
    const float weight = share(part.words_to_predict(), batch.words_to_predict());
    loss += double{weight} * cross_entropy(gradient, logits.value, part.targets);
    if (part.size < batch.size) multiply_rows(gradient, Matrix(1, gradient.columns(), weight));
    tape.backward();
  }
  return static_cast<float>(loss);
}

}  // namespace dikkat
