#include "parameter_manual.hpp"

#include "format/json.hpp"
#include "labs/registry.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

std::string code(const std::string& text) { return "`" + text + "`"; }

std::string what_it_takes(const Parameter& parameter) {
  const std::string range =
      exact_text(parameter.low) + (parameter.low < parameter.high ? " to " + exact_text(parameter.high) : "");
  switch (parameter.kind) {
    case Kind::kFlag: return "`true`, `false`";
    case Kind::kInteger:
    case Kind::kSeed: return "a whole number, " + range;
    case Kind::kReal: return "a number, " + range;
    case Kind::kChoice: return code(join(parameter.choices, "`, `"));
    case Kind::kText: return "text";
    case Kind::kWords: return range + " words";
    case Kind::kLines: return range + " lines";
    case Kind::kIndices: return "positions in " + code(parameter.columns) + ", from 0";
    case Kind::kVector: return code(parameter.columns) + " numbers";
    case Kind::kMatrix:
      return code(parameter.rows) + " × " + code(parameter.columns) + (parameter.binary ? " of 0 and 1" : " numbers");
    case Kind::kFile: break;
  }
  return "[a file](data.md)";
}

std::string default_text(const Params& params, const Parameter& parameter) {
  if (parameter.kind == Kind::kFile) return "none";
  if (parameter.is_drawn()) return "drawn from the seed";
  if (!parameter.default_from.empty()) return code(parameter.default_from);
  const Value value = parameter.is_table() ? parameter.fill(params) : params.value(parameter.name);
  return code(excerpt(value_to_json(parameter, value).dump(), 130)) +
         (parameter.defaults.empty() ? "" : "; follows " + code(parameter.default_chooser));
}

}  // namespace

std::string parameter_manual() {
  std::string text =
      "# Parameters\n\nWritten by `dikkat parameters`, from the labs' own tables. Those marked * change only what is "
      "shown.\n";
  for (const Lab& lab : labs()) {
    const Messages messages("en", lab.id);
    text += "\n## " + lab.id + "\n\n| Name | Label | Takes | Default |\n|---|---|---|---|\n";
    for (const Parameter& parameter : lab.parameters) {
      const std::string label = messages.optional(parameter.is_table() ? "value." + parameter.name + ".title"
                                                                       : "param." + parameter.name + ".label");
      text += "| " +
              join({code(parameter.name) + (parameter.display_only ? " *" : ""), label, what_it_takes(parameter),
                    default_text(Params(lab), parameter)},
                   " | ") +
              " |\n";
    }
  }
  return text;
}

std::string parameter_tables() {
  // In the order of Kind.
  constexpr std::array kKinds{"flag",  "integer", "integer", "real",   "choice", "text",
                              "words", "lines",   "indices", "vector", "matrix", "file"};
  Json tables;
  for (const Lab& lab : labs()) {
    tables[lab.id]["uses_models"] = lab.uses_models;
    for (const Parameter& parameter : lab.parameters) {
      const bool has_default = !parameter.is_table() && parameter.kind != Kind::kFile;
      tables[lab.id]["parameters"][parameter.name] = {
          {"kind", kKinds.at(static_cast<std::size_t>(parameter.kind))},
          {"low", parameter.low},
          {"high", parameter.high},
          {"choices", parameter.choices},
          {"rows", parameter.any_rows ? "" : parameter.rows},
          {"columns", parameter.columns},
          {"sets_shape", parameter.sets_shape},
          {"per_word", parameter.per_word},
          {"follows", parameter.default_from.empty() ? parameter.default_chooser : parameter.default_from},
          {"default", has_default ? value_to_json(parameter, Params(lab).value(parameter.name)) : Json()}};
    }
  }
  return tables.dump() + "\n";
}

}  // namespace dikkat
