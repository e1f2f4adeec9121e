// LoRA: beside each matrix W of a model's layers stand two thin ones, and the layer computes x · W + (x · Aᵀ) · Bᵀ.
// A is rank × inputs and B is outputs × rank, as peft has them, and one pair serves each matrix of the model's file.
#pragma once

#include "models/weight_stream.hpp"

namespace dikkat {

// One of our matrices. Where the file joins several, as q, k and v, they share A, and each has some rows of B.
class AdaptedMatrix final : public FrozenWeights {
 public:
  AdaptedMatrix(const StoredMatrix& base, Variable a, Variable b, std::vector<int> rows_of_b);

  Matrix multiply(const Matrix& x) const override;
  Matrix multiply_transposed(const Matrix& x) const override;
  void add_adapter_gradient(const Matrix& x, const Matrix& gradient) const override;
  // W + Aᵀ · Bᵀ
  StoredMatrix merged() const;

 private:
  Matrix own_b() const { return gather_rows(b_.value, rows_of_b_); }

  const StoredMatrix& base_;
  Variable a_;
  Variable b_;
  std::vector<int> rows_of_b_;
};

class Adapter {
 public:
  // Each A is drawn after torch.manual_seed(seed), and each B is zero. `base` must outlive it.
  // Throws a Refusal if the model is too large.
  Adapter(const WeightList& list, const ModelWeights& base, int rank, std::uint64_t seed);

  // All of them, in one row. The slots are named as in peft's file.
  Variable& weights() { return all_; }
  const WeightTable& table() const { return table_; }
  // A or B of the matrix that has this name of ours.
  Matrix part_of(const std::string& matrix, char part) const;

  // As ModelWeights::under, with the adapter.
  Weights under(const std::string& prefix) const;
  // A model that computes the same. It shares all else with the base.
  ModelWeights merged() const;

 private:
  const ModelWeights& base_;
  WeightTable table_;
  Variable all_;
  std::map<std::string, std::string> modules_;  // peft's name for each of our matrices
  std::map<std::string, AdaptedMatrix> matrices_;
};

}  // namespace dikkat
