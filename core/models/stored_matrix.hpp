// A large weight matrix in its published precision, laid out once in the order in which products read it.
#pragma once

#include "nn/tape.hpp"

namespace dikkat {

enum class Precision { kF32, kBf16, kF16 };

inline int bytes_each(Precision precision) { return precision == Precision::kF32 ? 4 : 2; }
float read_number(const char* bytes, Precision precision);

class StoredMatrix final : public FrozenWeights {
 public:
  StoredMatrix(int rows, int columns, Precision precision);

  int rows() const { return rows_; }
  int columns() const { return columns_; }

  // `numbers` are as a file has them.
  void put_row(int row, const char* numbers);
  // With several `places`, they are channel after channel, and go into the column place after place.
  void put_column(int column, const char* numbers, int places = 1);

  // x: n × rows -> n × columns. The arithmetic is float32.
  Matrix multiply(const Matrix& x) const override;
  // The same for an x that is in strips already: panels.hpp. It has as many rows as they.
  Matrix multiply_strips(const Matrix& strips) const;
  // columns.size() × rows
  Matrix gather_columns(std::span<const int> columns) const;
  Matrix unpacked() const;

 private:
  char* place(int row, int column) const;

  int rows_;
  int columns_;
  Precision precision_;
  int panel_width_;
  Matrix panels_;  // see panels.hpp. A Matrix for its alignment; a float of it may hold two numbers of 16 bits
};

}  // namespace dikkat
