// A large weight matrix in its published precision, laid out once in the order in which products read it.
#pragma once

#include "models/gemm.hpp"
#include "nn/tape.hpp"

namespace dikkat {

float read_number(const char* bytes, Precision precision);

class StoredMatrix final : public FrozenWeights {
 public:
  StoredMatrix(int rows, int columns, Precision precision);

  int rows() const { return rows_; }
  int columns() const { return columns_; }

  // `numbers` are the file's own bytes, in this matrix's precision.
  void put_row(int row, const char* numbers);
  // A convolution's filter has several `places` in its window. The file orders its numbers by channel and then by
  // place, and the column gets them by place and then by channel.
  void put_column(int column, const char* numbers, int places = 1);

  // x: n × rows -> n × columns. The arithmetic is float32.
  Matrix multiply(const Matrix& x) const override { return multiply_from(0, x); }
  // The same with only as many rows as x has columns, from `first_row` on.
  Matrix multiply_from(int first_row, const Matrix& x) const;
  // The same for the windows of a map, into `out`. Its columns must be this matrix's, rounded up to whole panels.
  void multiply_into(MatrixRef out, const Windows& left, const Epilogue& epilogue, int first_row = 0) const;
  // x: n × columns -> n × rows
  Matrix multiply_transposed(const Matrix& x) const override;
  // columns.size() × rows
  Matrix gather_columns(std::span<const int> columns) const;
  Matrix unpacked() const;

 private:
  Panels panels_from(int row) const;
  // Where a number lies in `panels_`, in bytes.
  std::ptrdiff_t offset_of(int row, int column) const;
  char* place(int row, int column) { return reinterpret_cast<char*>(panels_.data()) + offset_of(row, column); }

  int rows_;
  int columns_;
  Precision precision_;
  int panel_width_;
  Matrix panels_;  // a row for each panel. It is a Matrix for the alignment; one float may hold two 16-bit numbers
};

}  // namespace dikkat
