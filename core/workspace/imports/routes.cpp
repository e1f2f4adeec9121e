#include "workspace/imports/routes.hpp"

#include <algorithm>

#include "files/decoder.hpp"
#include "files/file_kind.hpp"
#include "files/survey.hpp"
#include "labs/registry.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// The first lab that reads this format.
Destination destination_for(FileFormat format, int file = 0) {
  for (const Lab& lab : labs()) {
    const auto found = std::ranges::find(lab.parameters, format, &Parameter::file_format);
    if (found != lab.parameters.end()) return {file, &lab, found->name};
  }
  return {};
}

std::optional<Destination> lines_of(const Lab& lab) {
  // Lines that belong to one figure, such as a chat's earlier turns, are no place for a dropped file.
  const auto found = std::ranges::find_if(
      lab.parameters, [](const Parameter& one) { return one.kind == Kind::kLines && one.place != Place::kInFigure; });
  return found == lab.parameters.end() ? std::nullopt : std::optional(Destination{0, &lab, found->name});
}

bool holds_numbers(const Destination& lines) { return Params(*lines.lab).parameter(lines.parameter).numeric_lines; }

Survey survey_of(const DroppedFile& file) {
  const double seen = static_cast<double>(file.start.size() + 1) / (static_cast<double>(file.bytes) + 1);
  return survey_text(CharsetDecoder(file.name, file.start, "utf-8").decode(file.start, false), seen);
}

// The Embedding Projector's two files: one of vectors without words, and one of labels, which may be numbers too.
Route projector_route(const std::vector<DroppedFile>& files) {
  const auto holds_vectors = [&](int file) { return survey_of(files[file]).bare_vectors; };
  if (files.size() != 2 || holds_vectors(0) == holds_vectors(1)) throw Refusal(files[0].name, "many-files");
  const int vectors = holds_vectors(0) ? 0 : 1;
  return {destination_for(FileFormat::kWordVectors, vectors), destination_for(FileFormat::kWordLabels, 1 - vectors)};
}

bool is_in_use(const Params& params, const std::string& name) {
  const Parameter& parameter = params.parameter(name);
  return !parameter.applies || parameter.applies(params);
}

std::vector<Route> routes_of_numbers(const Survey& survey, const Workspace& workspace, const std::string& table) {
  const Lab& lab = workspace.lab();
  if (const auto lines = lines_of(lab); lines && holds_numbers(*lines)) return {{*lines}};
  const Route vectors{destination_for(FileFormat::kWordVectors)};
  const Route matrix{{0, &lab, table}};
  const bool may_be_vectors = survey.word_vectors || survey.bare_vectors;
  // No matrix has more rows than a sentence has tokens.
  if (may_be_vectors && (survey.lines > 1.2 * limit::kTokens || survey.declared)) return {vectors};
  if (&lab == vectors[0].lab && may_be_vectors) {
    const Trace* trace = workspace.trace();
    const Tensor* shown = trace != nullptr ? trace->find(table) : nullptr;
    if (shown == nullptr || !shown->is_input() || survey.lines > limit::kTokens) return {vectors};
    if (survey.word_vectors) return {matrix, vectors};
  }
  if (!table.empty()) return {matrix};
  std::vector<Route> routes;
  if (survey.word_vectors) routes.push_back(vectors);
  if (const std::optional<Destination> lines = lines_of(lab); lines && (survey.word_vectors || survey.pairs))
    routes.push_back({*lines});
  if (routes.empty()) throw Refusal(lab.id, "no-table");
  return routes;
}

std::vector<Route> routes_of_words(const Survey& survey, const Params& params) {
  const Destination labels = destination_for(FileFormat::kWordLabels);
  if (&params.lab() == labels.lab && is_in_use(params, labels.parameter)) {
    const SharedFile& vectors = params.file(destination_for(FileFormat::kWordVectors).parameter);
    if (vectors && !vectors->words.contains("words")) return {{labels}};
  }
  if (const std::optional<Destination> own = lines_of(params.lab())) return {{*own}};
  std::vector<Route> routes;
  for (const Lab& lab : labs()) {
    const std::optional<Destination> lines = lines_of(lab);
    if (lines && !holds_numbers(*lines) && (survey.pairs || lines->parameter != "pairs")) routes.push_back({*lines});
  }
  return routes;
}

}  // namespace

std::vector<Route> routes_of(const std::vector<DroppedFile>& files, const Workspace& workspace,
                             const std::string& table) {
  std::vector<FileKind> kinds;
  for (const DroppedFile& file : files) kinds.push_back(kind_of_file(file.name, file.start));
  if (files.size() > 1) return {projector_route(files)};
  switch (kinds.at(0)) {
    case FileKind::kSafetensors: return {{destination_for(FileFormat::kSafetensors)}};
    case FileKind::kBinaryVectors: return {{destination_for(FileFormat::kWordVectors)}};
    case FileKind::kPicture: return {{destination_for(FileFormat::kPicture)}};
    case FileKind::kNpy: return {{{0, &workspace.lab(), table}}};
    case FileKind::kText: break;
  }
  const Survey survey = survey_of(files[0]);
  if (survey.json_object) return {{Destination()}};
  if (survey.lines == 0) throw Refusal(files[0].name, "no-lines");
  const std::optional<Destination> lines = lines_of(workspace.lab());
  const bool takes_text = lines && is_in_use(workspace.params(), lines->parameter);
  if (survey.numeric || (survey.code && !takes_text)) return routes_of_numbers(survey, workspace, table);
  return routes_of_words(survey, workspace.params());
}

std::vector<Route> routes_of_paste(const DroppedFile& text, const Workspace& workspace, const std::string& table,
                                   const std::optional<Cell>& selected) {
  const Tensor* tensor = selected && workspace.trace() != nullptr ? workspace.trace()->find(selected->tensor) : nullptr;
  const Survey survey = survey_of(text);
  if (tensor != nullptr && tensor->is_input() && (survey.has_numbers || survey.code) && !survey.json_object)
    return {{{0, &workspace.lab(), tensor->parameter}}};
  // A single number is meant for a cell, not to replace a whole matrix.
  if (parse_number(text.start) && text.start.find(',') == std::string::npos) throw Refusal(text.name, "no-cell");
  return routes_of({text}, workspace, table);
}

std::string route_label(const Route& route, std::string_view language) {
  const Destination& first = route.front();
  if (first.lab == nullptr || first.parameter.empty()) return "";
  const Messages text(language, first.lab->id);
  const bool is_table = Params(*first.lab).parameter(first.parameter).is_table();
  return text("import.route", {{"lab", text("name")},
                               {"what", text(is_table ? "import.matrix" : "param." + first.parameter + ".label")},
                               {"parameter", first.parameter}});
}

}  // namespace dikkat
