#include "text/numbers.hpp"

#include "exports/exports.hpp"
#include "format/trace_json.hpp"

namespace dikkat {
namespace {

std::string spreadsheet_cell(const std::string& word, char separator) {
  // A spreadsheet runs a cell that starts like a formula, even in quotes.
  const bool formula = trimmed(word).find_first_of("=+-@") == 0;
  std::string cell = formula ? "'" + word : word;
  if (cell.find_first_of(std::string("\"\r\n\t;") + separator) == std::string::npos) return cell;
  return "\"" + join(split(cell, '"'), "\"\"") + "\"";
}

std::string to_spreadsheet(const Tensor& tensor, char separator, const Messages& text) {
  const bool stacked = tensor.planes > 1;
  const bool row_labels = tensor.row_axis.labels != nullptr;
  const auto label = [&](const Axis& axis, int position) {
    return spreadsheet_cell(axis.label(position, text), separator);
  };
  std::string out;
  const auto write = [&](const Words& cells) { out += join(cells, std::string(1, separator)) + "\n"; };
  if (tensor.column_axis.labels) {
    Words header((stacked ? 1 : 0) + (row_labels ? 1 : 0));
    for (int column = 0; column < tensor.columns(); ++column) header.push_back(label(tensor.column_axis, column));
    write(header);
  }
  for (int row = 0; row < tensor.values.rows(); ++row) {
    Words cells;
    if (stacked) cells.push_back(spreadsheet_cell(text(tensor.plane_axis.place(row / tensor.rows())), separator));
    if (row_labels) cells.push_back(label(tensor.row_axis, row % tensor.rows()));
    for (const float value : tensor.values.row(row)) cells.push_back(exact_text(value));
    write(cells);
  }
  return out;
}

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
  std::string text = tensor.whole_numbers ? fixed_text(value, 0) : significant_text(value, 3);
  for (std::size_t at = text.find("−"); at != std::string::npos; at = text.find("−"))
    text.replace(at, std::string_view("−").size(), "-");
  const std::size_t exponent = text.find('e');
  return exponent == std::string::npos ? text
                                       : text.substr(0, exponent) + " \\times 10^{" + text.substr(exponent + 1) + "}";
}

std::string to_latex(const Tensor& tensor, const Messages& text) {
  const bool row_labels = tensor.row_axis.labels != nullptr;
  std::string out;
  for (int plane = 0; plane < tensor.planes; ++plane) {
    out += "\\begin{array}{" + std::string(row_labels ? "l|" : "") + std::string(tensor.columns(), 'r') + "}\n";
    for (int row = tensor.column_axis.labels ? -1 : 0; row < tensor.rows(); ++row) {
      Words cells;
      if (row_labels) cells.push_back(row < 0 ? "" : latex_text(tensor.row_axis.label(row, text)));
      for (int column = 0; column < tensor.columns(); ++column) {
        cells.push_back(row < 0 ? latex_text(tensor.column_axis.label(column, text))
                                : latex_number(tensor, tensor.at({plane, row, column})));
      }
      out += "  " + join(cells, " & ") + (row < 0 ? " \\\\ \\hline\n" : " \\\\\n");
    }
    out += "\\end{array}\n";
  }
  return out;
}

}  // namespace

std::string to_numbers(const Tensor& tensor, std::string_view format, const Messages& text) {
  if (format == "latex") return to_latex(tensor, text);
  if (format == "numpy") return "np.array(" + nested_lists(tensor, numpy_number, ", ") + ", dtype=np.float32)\n";
  return to_spreadsheet(tensor, format == "tsv" ? '\t' : ',', text);
}

}  // namespace dikkat
