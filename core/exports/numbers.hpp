#pragma once

#include "exports/spreadsheet.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// A tensor as text, a few rows at a time, in a form that `read_table` takes back.
class NumberWriter {
 public:
  // `format` is csv, tsv (for pasting into a spreadsheet), numpy or latex. csv-decimal-comma and
  // tsv-decimal-comma are for a spreadsheet that writes 0,5.
  NumberWriter(Tensor tensor, std::string format, Messages text);

  // The next whole rows, with about this many numbers. Empty at the end.
  std::string next(int numbers = std::numeric_limits<int>::max());
  float progress() const;

 private:
  Words column_labels() const;
  std::string row_label() const;
  Words row_numbers() const;
  Words with_decimal_marks(Words numbers) const;
  std::string spreadsheet_row() const;
  std::string latex_row() const;
  std::string numpy_row() const;

  Tensor tensor_;
  std::string format_;
  Messages text_;
  bool decimal_comma_ = false;
  bool has_header_ = false;
  bool has_row_labels_ = false;
  int row_ = 0;  // the next to write, counted through all planes
};

}  // namespace dikkat
