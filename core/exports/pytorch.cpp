// Fills a lab's script template.
//   {{name}}         a parameter, or else a value from the trace, as a Python literal
//   … # if a=b c     keeps the line only if a is b, and the scene gives c; "!" before either means "not"
#include "exports/exports.hpp"
#include "format/value_text.hpp"
#include "resources.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

std::string template_name(const Lab& lab) { return "core/labs/" + lab.id + "/pytorch.py.in"; }

std::string python_list(const Words& items) {
  const std::string line = join(items, ", ");
  const bool nested = !items.empty() && items.front().starts_with('[');
  return nested && line.size() > 70 ? "[\n    " + join(items, ",\n    ") + ",\n]" : "[" + line + "]";
}

std::string python_words(Words words) {
  for (std::string& word : words) word = python_text(word);
  return python_list(words);
}

std::string python_matrix(const Matrix& matrix, bool flat) {
  Words rows;
  for (int row = 0; row < matrix.rows(); ++row) {
    Words numbers;
    for (int column = 0; column < matrix.columns(); ++column) numbers.push_back(exact_text(matrix(row, column)));
    rows.push_back(python_list(numbers));
  }
  return flat ? rows.front() : python_list(rows);
}

std::string python_tensor(const Matrix& matrix, bool flat) {
  return "torch.tensor(" + python_matrix(matrix, flat) + ", dtype=torch.float32)";
}

std::string literal_of(const Trace& trace, const std::string& name) {
  const Params& params = trace.params();
  if (!params.has(name)) {
    if (const Tensor* tensor = trace.find(name)) return python_tensor(tensor->values, false);
    const Words* words = trace.find_words(name);
    return python_words(words != nullptr ? *words : Words());
  }
  const Parameter& parameter = params.parameter(name);
  if (parameter.is_table()) return python_tensor(trace[name].values, parameter.kind == Kind::kVector);
  const Value& value = params.value(name);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "True" : "False";
  if (const auto* text = std::get_if<std::string>(&value)) return python_text(*text);
  if (const auto* words = std::get_if<Words>(&value)) return python_words(*words);
  if (const auto* positions = std::get_if<Matrix>(&value)) return python_matrix(*positions, true);
  return exact_text(std::get<double>(value));
}

// A name that is no parameter is a value, and holds if the trace has it.
bool is_met(const Trace& trace, std::string_view condition) {
  if (condition.starts_with('!')) return !is_met(trace, condition.substr(1));
  const Params& params = trace.params();
  const Words sides = split(condition, '=');
  const std::string& name = sides[0];
  if (!params.has(name)) return trace.find(name) != nullptr || trace.find_words(name) != nullptr;
  return sides.size() == 1 ? !params.is_default(name)
                           : plain_text(params.parameter(name), params.value(name)) == sides[1];
}

}  // namespace

std::string python_text(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '"' || character == '\\') out += '\\';
    if (character >= ' ') {
      append_character(out, character);
    } else {
      out += {'\\', '0', static_cast<char>('0' + character / 8), static_cast<char>('0' + character % 8)};
    }
  }
  return out + "\"";
}

bool has_pytorch(const Lab& lab) { return resources().contains(template_name(lab)); }

std::string to_pytorch(const Trace& trace) {
  const Lab& lab = trace.params().lab();
  // Nothing is known of the model that a capture came from.
  if (!has_pytorch(lab) || (trace.params().has("capture") && trace.params().file("capture")))
    throw Refusal(lab.id, "no-script");
  std::string script;
  bool skipping = false;
  for (std::string line : split(resource(template_name(lab)), '\n')) {
    // A condition on a line of its own holds for the lines up to "# end".
    const std::size_t mark = line.find("# if ");
    const bool met =
        mark == std::string::npos || std::ranges::all_of(split_at_spaces(line.substr(mark + 5)),
                                                         [&](const std::string& one) { return is_met(trace, one); });
    if (mark == 0 || line == "# end") skipping = !met;
    if (mark == 0 || line == "# end" || skipping || !met) continue;
    if (mark != std::string::npos) line.erase(line.find_last_not_of(' ', mark - 1) + 1);

    std::string_view rest = line;
    for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
      const std::size_t close = rest.find("}}", open);
      script +=
          std::string(rest.substr(0, open)) + literal_of(trace, std::string(rest.substr(open + 2, close - open - 2)));
      rest.remove_prefix(close + 2);
    }
    script += std::string(rest) + "\n";
  }
  script.erase(script.find_last_not_of('\n') + 2);
  return script;
}

}  // namespace dikkat
