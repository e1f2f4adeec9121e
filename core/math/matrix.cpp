#include "math/matrix.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <xtensor/containers/xtensor.hpp>

#include "math/lanes.hpp"

namespace dikkat {
namespace {

// Not memcpy. A browser leaves WebAssembly for each call of that, and copies shared memory a word at a time.
[[clang::no_builtin]] void copy_row(float* to, const float* from, int count) {
  int at = 0;
#pragma nounroll
  for (; at + kLanes <= count; at += kLanes) store_lanes(to + at, load_lanes(from + at));
#pragma clang loop vectorize(disable) unroll(disable)
  for (; at < count; ++at) to[at] = from[at];
}

}  // namespace

Matrix::Matrix(const Matrix& other) noexcept = default;
Matrix& Matrix::operator=(const Matrix& other) noexcept = default;
Matrix& Matrix::operator=(Matrix&& other) noexcept = default;
Matrix::~Matrix() = default;

Matrix Matrix::uninitialized(int rows, int columns) {
  using Storage = xt::xtensor<float, 2>;
  auto storage =
      std::make_shared<Storage>(Storage::shape_type{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)});
  Matrix result;
  result.data_ = storage->data();
  result.storage_ = std::move(storage);
  result.rows_ = rows;
  result.columns_ = result.stride_ = columns;
  return result;
}

Matrix::Matrix(int rows, int columns, float fill) : Matrix(uninitialized(rows, columns)) { this->fill(fill); }

Matrix::Matrix(std::initializer_list<std::initializer_list<float>> rows)
    : Matrix(uninitialized(count_of(rows), count_of(*rows.begin()))) {
  float* next = data_;
  for (const auto& values : rows) next = std::ranges::copy(values, next).out;
}

Matrix Matrix::row_vector(std::span<const float> values) {
  Matrix result = uninitialized(1, count_of(values));
  std::ranges::copy(values, result.data_);
  return result;
}

std::size_t Matrix::flat_size() const {
  assert(contiguous());
  return static_cast<std::size_t>(size());
}

const Matrix Matrix::slice_rows(int first, int count) const {
  assert(first >= 0 && first + count <= rows_);
  Matrix view = *this;
  view.data_ += static_cast<std::ptrdiff_t>(first) * stride_;
  view.rows_ = count;
  return view;
}

const Matrix Matrix::slice_columns(int first, int count) const {
  assert(first >= 0 && first + count <= columns_);
  Matrix view = *this;
  view.data_ += first;
  view.columns_ = count;
  return view;
}

const Matrix Matrix::reshaped(int rows, int columns) const {
  assert(contiguous() && rows * columns == size());
  Matrix view = *this;
  view.rows_ = rows;
  view.columns_ = view.stride_ = columns;
  return view;
}

Matrix Matrix::clone() const {
  Matrix copy = uninitialized(rows_, columns_);
  copy.copy_from(*this);
  return copy;
}

void Matrix::copy_from(const Matrix& source) {
  assert(same_shape(source));
  if (empty()) return;
  for (int i = 0; i < rows_; ++i) copy_row(start_of(i), source.start_of(i), columns_);
}

void Matrix::fill(float value) {
  if (empty()) return;
  for (int i = 0; i < rows_; ++i) std::ranges::fill(row(i), value);
}

bool Matrix::operator==(const Matrix& other) const {
  if (!same_shape(other)) return false;
  if (empty() || (data_ == other.data_ && stride_ == other.stride_)) return true;
  const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  for (int i = 0; i < rows_; ++i) {
    if (!std::ranges::equal(row(i), other.row(i), same)) return false;
  }
  return true;
}

}  // namespace dikkat
