#include "models/tuning/adapter.hpp"

#include <cmath>

#include "base/refusal.hpp"
#include "library/tuning.hpp"
#include "math/product.hpp"
#include "nn/change.hpp"

namespace dikkat {
namespace {

bool is_adapted(const WeightSource& source) {
  return source.layout != WeightSource::kVector && source.names.front().starts_with("decoder.");
}

std::string slot_name(const std::string& module, char part) { return module + ".lora_" + part + ".weight"; }

// Which of the file's outputs each column of the source's matrix number `index` is.
std::vector<int> outputs_of(const WeightSource& source, int index) {
  const int run = source.interleaved > 0 ? source.interleaved : source.outputs;
  std::vector<int> outputs(source.outputs);
  for (int i = 0; i < source.outputs; ++i) outputs[i] = (i / run * count_of(source.names) + index) * run + i % run;
  return outputs;
}

}  // namespace

AdaptedMatrix::AdaptedMatrix(const StoredMatrix& base, Variable a, Variable b, std::vector<int> rows_of_b)
    : base_(base), a_(std::move(a)), b_(std::move(b)), rows_of_b_(std::move(rows_of_b)) {}

Matrix AdaptedMatrix::multiply(const Matrix& x) const {
  Matrix y = base_.multiply(x);
  add_product(y, dikkat::multiply(x, a_.value, Transpose::kSecond), own_b(), Transpose::kSecond);
  return y;
}

Matrix AdaptedMatrix::multiply_transposed(const Matrix& x) const {
  Matrix y = base_.multiply_transposed(x);
  add_product(y, dikkat::multiply(x, own_b()), a_.value);
  return y;
}

void AdaptedMatrix::add_adapter_gradient(const Matrix& x, const Matrix& gradient) const {
  add_product(a_.gradient, dikkat::multiply(gradient, own_b()), x, Transpose::kFirst);
  const Matrix of_b = dikkat::multiply(gradient, dikkat::multiply(x, a_.value, Transpose::kSecond), Transpose::kFirst);
  for (int row = 0; row < of_b.rows(); ++row) {
    for (int i = 0; i < of_b.columns(); ++i) b_.gradient(rows_of_b_[row], i) += of_b(row, i);
  }
}

StoredMatrix AdaptedMatrix::merged() const {
  Matrix columns = base_.gather_columns(first_indices(base_.columns()));
  add_product(columns, own_b(), a_.value);
  StoredMatrix result(base_.rows(), base_.columns(), Precision::kF32);
  for (int i = 0; i < columns.rows(); ++i) result.put_column(i, reinterpret_cast<const char*>(columns.row(i).data()));
  return result;
}

Adapter::Adapter(const WeightList& list, const ModelWeights& base, int rank, std::uint64_t seed) : base_(base) {
  double count = 0;
  for (const WeightSource& source : list.sources) {
    if (!is_adapted(source)) continue;
    const int outputs = source.outputs * count_of(source.names);
    if (count += 1.0 * source.inputs* outputs; count > kMostTunedWeights) throw Refusal("model", "too-large-to-tune");
    // The first renaming takes off the name of the model's body.
    const std::string module =
        "base_model.model." + list.renamings.front().first + replaced(source.tensor, ".weight", "");
    // The same spread as peft's uniform draw.
    table_.add(slot_name(module, 'A'), rank, source.inputs, static_cast<float>(1 / std::sqrt(3.0 * source.inputs)));
    table_.add(slot_name(module, 'B'), outputs, rank, 0);
    for (const std::string& name : source.names) modules_[name] = module;
  }
  all_ = {table_.initial_weights(seed), Matrix(1, table_.size())};
  for (const WeightSource& source : list.sources) {
    for (int i = 0; is_adapted(source) && i < count_of(source.names); ++i) {
      const std::string& name = source.names[i];
      matrices_.try_emplace(name, base.matrices.at(name), table_.weight(all_, slot_name(modules_[name], 'A')),
                            table_.weight(all_, slot_name(modules_[name], 'B')), outputs_of(source, i));
    }
  }
}

Matrix Adapter::part_of(const std::string& matrix, char part) const {
  return table_.weight(all_, slot_name(modules_.at(matrix), part)).value.clone();
}

Weights Adapter::under(const std::string& prefix) const {
  return [this, prefix, plain = base_.under(prefix)](const std::string& name) {
    const auto found = matrices_.find(prefix + name);
    return found != matrices_.end() ? Variable{.frozen = &found->second} : plain(name);
  };
}

ModelWeights Adapter::merged() const {
  ModelWeights weights = base_;
  for (const auto& [name, matrix] : matrices_) weights.matrices.at(name) = matrix.merged();
  return weights;
}

}  // namespace dikkat
