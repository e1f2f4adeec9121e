#include "files/latex.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace dikkat {
namespace {

constexpr std::string_view kBegin = "\\begin{";

// Just after the name of the first environment that has cells.
std::size_t latex_start(std::string_view text) {
  for (std::size_t at = text.find(kBegin); at != std::string_view::npos; at = text.find(kBegin, at + 1)) {
    const std::string_view head = text.substr(at, 32);
    const std::size_t close = head.find('}');
    const std::string_view name = head.substr(0, close);
    const bool has_cells = name.ends_with("matrix") || name.ends_with("{array") || name.ends_with("{tabular");
    if (has_cells && close != std::string_view::npos) return at + close + 1;
  }
  return std::string_view::npos;
}

class LatexReader {
 public:
  LatexReader(std::string_view text, std::string subject) : subject_(std::move(subject)), rest_(text) {
    const std::size_t start = latex_start(text);
    skip(start);
    if (!text.substr(0, start).ends_with("matrix}")) skip_group();  // how the columns are aligned
  }

  CellRows read() {
    while (!rest_.starts_with("\\end{")) {
      if (rest_.empty()) throw line_refusal(subject_, "table-open", line_);
      const char c = rest_.front();
      skip(1);
      if (c == '\\') {
        take_command();
      } else if (c == '&') {
        end_cell();
      } else if (c == '%') {
        skip(rest_.find('\n'));
      } else if (c != '{' && c != '}' && c != '$') {
        write(c == '\n' || c == '~' ? ' ' : c);
      }
    }
    end_row();
    if (const std::size_t next = latex_start(rest_); next != std::string_view::npos) {
      skip(next);
      throw line_refusal(subject_, "table-deep", line_);
    }
    return std::move(rows_);
  }

 private:
  void skip(std::size_t count) {
    const std::string_view passed = rest_.substr(0, count);
    line_ += static_cast<int>(std::ranges::count(passed, '\n'));
    rest_.remove_prefix(passed.size());
  }

  void skip_group() {
    if (rest_.starts_with('[')) skip(rest_.find(']') + 1);
    for (int depth = 0; rest_.starts_with('{') || (depth > 0 && !rest_.empty());) {
      depth += static_cast<int>(rest_.front() == '{') - static_cast<int>(rest_.front() == '}');
      skip(1);
      if (depth == 0) return;
    }
  }

  void write(char c) {
    if (row_.line == 0 && c != ' ') row_.line = line_;
    cell_ += c;
  }

  // After its backslash. One that is not known stays in its cell, where a refusal can quote it.
  void take_command() {
    static const Facts spelled{{"textbackslash", "\\"}, {"textasciicircum", "^"}, {"textasciitilde", "~"},
                               {"textless", "<"},       {"textgreater", ">"},     {"textbar", "|"}};
    static const Words unseen{"text",    "textbf",  "textit",     "mathrm", "mathbf", "bm", "hline",
                              "toprule", "midrule", "bottomrule", "quad",   ",",      ";",  "!"};
    const auto letters = std::ranges::find_if(rest_, [](unsigned char c) { return std::isalpha(c) == 0; });
    const std::string name(rest_.substr(0, std::max<std::size_t>(letters - rest_.begin(), 1)));
    skip(name.size());
    const auto character = std::ranges::find(spelled, name, &Facts::value_type::first);
    if (name == "\\") {
      end_row();
      if (rest_.starts_with('[') && rest_.find(']') < 12) skip(rest_.find(']') + 1);
    } else if (name == "times" && rest_.find("10^") < 2) {
      cell_ = std::string(trimmed(cell_)) + "e";
      skip(rest_.find('^') + 1);
    } else if (name == "phantom") {
      skip_group();
    } else if (character != spelled.end()) {
      write(character->second.front());
    } else if (std::ranges::count(unseen, name) == 0) {
      for (const char c : name.size() == 1 ? name : "\\" + name) write(c);
    }
  }

  void end_cell() {
    check_cell_count(subject_, ++cells_);
    row_.cells.emplace_back(trimmed(cell_));
    cell_.clear();
  }

  void end_row() {
    end_cell();
    while (!row_.cells.empty() && row_.cells.back().empty()) row_.cells.pop_back();
    if (!row_.cells.empty()) rows_.push_back(std::move(row_));
    row_ = {};
  }

  std::string subject_;
  std::string_view rest_;
  int line_ = 1;
  std::size_t cells_ = 0;
  std::string cell_;
  CellRow row_;
  CellRows rows_;
};

}  // namespace

bool is_latex(std::string_view text) { return latex_start(text) != std::string_view::npos; }

CellRows latex_rows(std::string_view text, const std::string& subject) { return LatexReader(text, subject).read(); }

}  // namespace dikkat
