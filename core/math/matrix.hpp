#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace dikkat {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

// A row-major float32 matrix. As with a PyTorch tensor, copies and slices share their numbers; `clone` copies them.
// The numbers live in an xtensor that only core/math sees, which keeps its headers out of every other file.
class Matrix {
 public:
  Matrix() = default;
  // Not inline: counting the shares takes more code than a call, and matrices are passed about everywhere.
  Matrix(const Matrix& other) noexcept;
  Matrix(Matrix&& other) noexcept = default;
  Matrix& operator=(const Matrix& other) noexcept;
  Matrix& operator=(Matrix&& other) noexcept;
  ~Matrix();

  Matrix(int rows, int columns, float fill = 0);
  Matrix(std::initializer_list<std::initializer_list<float>> rows);
  static Matrix uninitialized(int rows, int columns);
  static Matrix row_vector(std::span<const float> values);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int stride() const { return stride_; }
  int size() const { return rows_ * columns_; }
  bool empty() const { return size() == 0; }
  bool contiguous() const { return stride_ == columns_ || rows_ <= 1; }
  bool same_shape(const Matrix& other) const { return rows_ == other.rows_ && columns_ == other.columns_; }

  float* data() const { return data_; }
  float& operator()(int row, int column) const { return data_[static_cast<std::ptrdiff_t>(row) * stride_ + column]; }
  std::span<float> row(int index) const {
    return {data_ + static_cast<std::ptrdiff_t>(index) * stride_, static_cast<std::size_t>(columns_)};
  }
  // Every number in order. Only for a contiguous matrix.
  std::span<float> flat() const;

  Matrix slice_rows(int first, int count) const;
  Matrix slice_columns(int first, int count) const;
  Matrix reshaped(int rows, int columns) const;
  Matrix clone() const;
  void copy_from(const Matrix& source) const;
  void fill(float value) const;

  // A NaN equals a NaN.
  bool operator==(const Matrix& other) const;

 private:
  std::shared_ptr<void> storage_;
  float* data_ = nullptr;
  int rows_ = 0;
  int columns_ = 0;
  int stride_ = 0;
};

// Rows [index * height, (index + 1) * height) of a stack of equal matrices: one head, or one layer.
inline Matrix plane_of(const Matrix& stack, int index, int height) { return stack.slice_rows(index * height, height); }

template <class Container>
int count_of(const Container& items) {
  return static_cast<int>(items.size());
}

}  // namespace dikkat
