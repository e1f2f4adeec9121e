#include "exports/numbers.hpp"

#include <algorithm>
#include <cmath>

#include "files/cells.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

std::string numpy_number(float value) {
  if (std::isnan(value)) return "np.nan";
  if (std::isinf(value)) return value < 0 ? "-np.inf" : "np.inf";
  return exact_text(value);
}

std::string latex_text(std::string_view word) {
  std::string out = "\\text{";
  for (const char c : word) {
    static const Facts spelled{{"\\", "textbackslash"}, {"^", "textasciicircum"}, {"~", "textasciitilde"},
                               {"<", "textless"},       {">", "textgreater"},     {"|", "textbar"}};
    const auto name = std::ranges::find(spelled, std::string(1, c), &Facts::value_type::first);
    if (name != spelled.end()) {
      out += "\\" + name->second + "{}";
    } else {
      if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) out += '\\';
      out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return out + "}";
}

std::string latex_number(const Tensor& tensor, float value) {
  if (std::isnan(value)) return "\\text{NaN}";
  if (std::isinf(value)) return value < 0 ? "-\\infty" : "\\infty";
  const std::string text = replaced(tensor.whole_numbers ? fixed_text(value, 0) : significant_text(value, 3), "−", "-");
  const std::size_t exponent = text.find('e');
  return exponent == std::string::npos ? text
                                       : text.substr(0, exponent) + " \\times 10^{" + text.substr(exponent + 1) + "}";
}

// A label that would read back as a number, a missing one or a comment.
bool is_odd_label(const std::string& label) { return is_numeral(label) || is_gap(label) || label.starts_with('#'); }

bool has_odd_label(const Axis& axis) { return axis.labels && std::ranges::any_of(*axis.labels, is_odd_label); }

// A column reads back as words if most of it is, and it does not start like a header that counts.
bool reads_as_words(const Words& labels) {
  return 2 * std::ranges::count_if(labels, is_odd_label) < count_of(labels) && !counts_up({labels[0]});
}

bool has_marks(const Words& labels) {
  const auto is_marked = [](const std::string& one) {
    return is_numeral(one) && one.find_first_of(".,") != std::string::npos;
  };
  return std::ranges::any_of(labels, is_marked);
}

bool is_whole(float value) { return value == std::floor(value); }

}  // namespace

// Odd labels are safe beside or under an empty corner cell, which takes both a header and a column of labels.
NumberWriter::NumberWriter(Tensor tensor, std::string format, Messages text)
    : tensor_(std::move(tensor)), format_(std::move(format)), text_(std::move(text)) {
  constexpr std::string_view kDecimalComma = "-decimal-comma";
  decimal_comma_ = format_.ends_with(kDecimalComma);
  if (decimal_comma_) format_.resize(format_.size() - kDecimalComma.size());
  has_header_ = tensor_.column_axis.labels || (tensor_.row_axis.labels && !reads_as_words(*tensor_.row_axis.labels));
  has_row_labels_ = tensor_.row_axis.labels || has_odd_label(tensor_.column_axis);
}

float NumberWriter::progress() const { return static_cast<float>(row_) / static_cast<float>(tensor_.values.rows()); }

std::string NumberWriter::next(int numbers) {
  std::string out;
  for (; numbers > 0 && row_ < tensor_.values.rows(); numbers -= tensor_.columns(), ++row_) {
    if (format_ == "numpy") {
      out += numpy_row();
    } else {
      out += format_ == "latex" ? latex_row() : spreadsheet_row();
    }
  }
  return out;
}

Words NumberWriter::column_labels() const {
  Words labels;
  for (int column = 0; column < tensor_.columns(); ++column) labels.push_back(tensor_.column_axis.label(column, text_));
  // The places along a plot's axis are numbers. Any other label is a word, however it looks.
  if (tensor_.column_axis.counts) labels = with_decimal_marks(std::move(labels));
  // Numbers above numbers of the same sort would be a row whose first cell is missing. An apostrophe says "text".
  if (!std::ranges::all_of(labels, is_numeral) || counts_up(labels)) return labels;
  const bool numbered_rows = tensor_.row_axis.labels ? has_odd_label(tensor_.row_axis) : tensor_.rows() > 1;
  const bool square = tensor_.row_axis.labels && *tensor_.row_axis.labels == labels;
  const bool alike = numbered_rows && (std::ranges::all_of(tensor_.values.row(0), is_whole) ||
                                       (tensor_.row_axis.labels && has_marks(*tensor_.row_axis.labels)));
  if (!square && (alike || has_marks(labels))) labels[0].insert(0, "'");
  return labels;
}

std::string NumberWriter::row_label() const {
  const Axis& axis = tensor_.row_axis;
  const int row = row_ % tensor_.rows();
  if (axis.labels) return axis.label(row, text_);
  return tensor_.rows() == 1 ? tensor_.name : std::to_string(axis.first + row);
}

Words NumberWriter::row_numbers() const {
  Words cells;
  for (const float value : tensor_.values.row(row_))
    cells.push_back(format_ == "latex" ? latex_number(tensor_, value) : exact_text(value));
  // A first row of 0, 1, 2 would read back as a header.
  if (row_ == 0 && !has_header_ && !tensor_.whole_numbers && cells.size() > 1 && counts_up(cells)) cells[0] += ".0";
  return with_decimal_marks(std::move(cells));
}

Words NumberWriter::with_decimal_marks(Words numbers) const {
  if (!decimal_comma_) return numbers;
  for (std::string& number : numbers) std::ranges::replace(number, '.', ',');
  return numbers;
}

std::string NumberWriter::spreadsheet_row() const {
  const char separator = format_ == "tsv" ? '\t' : (decimal_comma_ ? ';' : ',');
  const auto cell = [&](const std::string& word) { return spreadsheet_cell(word, separator, tensor_.columns() == 1); };
  const auto line = [&](Words cells) {
    // Alone on its line, 1,5 would read back as two numbers.
    if (decimal_comma_ && cells.size() == 1 && is_numeral(cells[0])) cells[0] = "\"" + cells[0] + "\"";
    return join(cells, std::string(1, separator)) + "\n";
  };
  Words cells;
  if (tensor_.planes > 1) cells.push_back(cell(text_(tensor_.plane_axis.place(row_ / tensor_.rows()))));
  if (has_row_labels_) cells.push_back(cell(row_label()));
  Words header(cells.size());
  if (row_ == 0 && has_header_) std::ranges::transform(column_labels(), std::back_inserter(header), cell);
  std::ranges::move(row_numbers(), std::back_inserter(cells));
  return (row_ == 0 && has_header_ ? line(header) : "") + line(cells);
}

std::string NumberWriter::latex_row() const {
  const int row = row_ % tensor_.rows();
  std::string out;
  if (row == 0)
    out += "\\begin{array}{" + std::string(has_row_labels_ ? "l|" : "") + std::string(tensor_.columns(), 'r') + "}\n";
  if (row == 0 && has_header_) {
    Words header(has_row_labels_ ? 1 : 0);
    std::ranges::transform(column_labels(), std::back_inserter(header), latex_text);
    out += "  " + join(header, " & ") + " \\\\ \\hline\n";
  }
  out += "  " + (has_row_labels_ ? latex_text(row_label()) + " & " : "") + join(row_numbers(), " & ") + " \\\\\n";
  return row + 1 == tensor_.rows() ? out + "\\end{array}\n" : out;
}

// The brackets that open before this row and close after it follow from the published rank.
std::string NumberWriter::numpy_row() const {
  const auto brackets = [&](bool of_plane, bool of_all) {
    return static_cast<int>(tensor_.rank >= 2) + static_cast<int>(tensor_.rank == 3 && of_plane) +
           static_cast<int>(tensor_.rank >= 1 && of_all);
  };
  const int row = row_ % tensor_.rows();
  const bool last = row_ + 1 == tensor_.values.rows();
  Words numbers;
  std::ranges::transform(tensor_.values.row(row_), std::back_inserter(numbers), numpy_number);
  return (row_ == 0 ? "np.array(" : ", ") + std::string(brackets(row == 0, row_ == 0), '[') + join(numbers, ", ") +
         std::string(brackets(row + 1 == tensor_.rows(), last), ']') + (last ? ", dtype=np.float32)\n" : "");
}

}  // namespace dikkat
