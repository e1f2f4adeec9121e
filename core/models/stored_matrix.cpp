#include "models/stored_matrix.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "files/half.hpp"
#include "math/shapes.hpp"
#include "models/threads.hpp"

namespace dikkat {
namespace {

int rounded_up(int count, int step) { return divided_up(count, step) * step; }

void copy_number(char* to, const char* from, int bytes) {
  // With a constant size, each is one move.
  bytes == 4 ? std::memcpy(to, from, 4) : std::memcpy(to, from, 2);
}

}  // namespace

float read_number(const char* bytes, Precision precision) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes, bytes_each(precision));
  if (precision == Precision::kF16) return from_half(static_cast<std::uint16_t>(bits));
  return std::bit_cast<float>(precision == Precision::kF32 ? bits : bits << 16U);
}

StoredMatrix::StoredMatrix(int rows, int columns, Precision precision)
    : rows_(rows),
      columns_(columns),
      precision_(precision),
      panel_width_(panel_width()),
      panels_(Matrix::uninitialized(rounded_up(columns, panel_width_) / panel_width_,
                                    rows * panel_width_ * bytes_each(precision) / 4)) {
  // The last panel may have columns to spare.
  panels_.slice_rows(panels_.rows() - 1, 1).fill(0);
}

std::ptrdiff_t StoredMatrix::offset_of(int row, int column) const {
  const std::ptrdiff_t panel = std::ptrdiff_t{4} * panels_.stride() * (column / panel_width_);
  const int lane = column % panel_width_;
  const int half = panel_width_ / 2;
  if (precision_ == Precision::kF32) return panel + 4 * (row * panel_width_ + lane);
  return panel + 4 * (row * half + lane % half) + 2 * (lane / half);
}

void StoredMatrix::put_row(int row, const char* numbers) {
  const int bytes = bytes_each(precision_);
  for (int first = 0; first < columns_; first += panel_width_) {
    const int count = std::min(panel_width_, columns_ - first);
    if (precision_ == Precision::kF32) {
      std::memcpy(place(row, first), numbers + first * bytes, count * bytes);
    } else {
      for (int column = first; column < first + count; ++column)
        copy_number(place(row, column), numbers + column * bytes, bytes);
    }
  }
}

void StoredMatrix::put_column(int column, const char* numbers, int places) {
  const int bytes = bytes_each(precision_);
  char* top = place(0, column);
  for (int first = 0; first < places; ++first) {
    for (int i = first; i < rows_; i += places, top += panel_width_ * bytes)
      copy_number(top, numbers + i * bytes, bytes);
  }
}

Matrix StoredMatrix::gather_columns(std::span<const int> columns) const {
  Matrix out = Matrix::uninitialized(count_of(columns), rows_);
  const int pitch = panel_width_ * bytes_each(precision_);
  for (int i = 0; i < out.rows(); ++i) {
    const char* top = reinterpret_cast<const char*>(panels_.data()) + offset_of(0, columns[i]);
    for (int row = 0; row < rows_; ++row) out(i, row) = read_number(top + row * pitch, precision_);
  }
  return out;
}

Matrix StoredMatrix::unpacked() const {
  Matrix out = Matrix::uninitialized(rows_, columns_);
  for (int column = 0; column < columns_; ++column) {
    const Matrix numbers = gather_columns({&column, 1});
    for (int row = 0; row < rows_; ++row) out(row, column) = numbers(0, row);
  }
  return out;
}

Panels StoredMatrix::panels_from(int row) const {
  return {panels_.data() + offset_of(row, 0) / 4, panels_.rows(), panels_.stride(), precision_};
}

Matrix StoredMatrix::multiply_from(int first_row, const Matrix& x) const {
  Matrix out = Matrix::uninitialized(x.rows(), panels_.rows() * panel_width_);
  multiply_into(out, {x.data(), x.stride(), x.columns(), x.rows()}, {}, first_row);
  const Matrix result = out.slice_columns(0, columns_);
  return result.contiguous() ? result : result.clone();
}

void StoredMatrix::multiply_into(MatrixRef out, const Windows& left, const Epilogue& epilogue, int first_row) const {
  Matrix widened =
      Matrix::uninitialized(precision_ == Precision::kF32 ? 0 : thread_count(), left.terms() * panel_width_);
  const Product product{out.data(), left, panels_from(first_row), epilogue, widened.data()};
  run_on_threads(product, product.jobs());
}

Matrix StoredMatrix::multiply_transposed(const Matrix& x) const {
  const int lanes = rounded_up(x.rows(), panel_width_ / 2);
  Matrix right(panels_.rows() * panel_width_, lanes);
  for (int column = 0; column < columns_; ++column) {
    for (int i = 0; i < x.rows(); ++i) right(column, i) = x(i, column);
  }
  Matrix out(rounded_up(rows_, TransposedProduct::kRowsAtOnce), lanes);
  const TransposedProduct product{out.data(), right.data(), lanes, panels_from(0), rows_};
  run_on_threads(product, product.jobs());
  return transposed(out.slice_rows(0, rows_).slice_columns(0, x.rows()));
}

}  // namespace dikkat
