#include "ui/outline/outline.hpp"

#include "format/value_text.hpp"
#include "labs/registry.hpp"
#include "ui/control_plan.hpp"
#include "ui/formula.hpp"
#include "ui/interaction/selection.hpp"
#include "workspace/presets.hpp"

namespace dikkat {
namespace {

Json option(const std::string& value, const std::string& label) { return object({{"value", value}, {"label", label}}); }

const char* control_kind(const Parameter& parameter) {
  if (parameter.kind == Kind::kFlag) return "flag";
  if (parameter.kind == Kind::kChoice) return "choice";
  if (parameter.kind == Kind::kFile) return "file";
  if (parameter.kind == Kind::kLines) return "lines";
  return parameter.is_number() ? "number" : "text";
}

}  // namespace

Json object(std::initializer_list<std::pair<const char*, Json>> fields) {
  Json result = Json::object();
  for (const auto& [name, value] : fields) result[name] = value;
  return result;
}

Json cell_to_json(const Cell& cell) { return Json::array({cell.tensor, cell.at.plane, cell.at.row, cell.at.column}); }

std::optional<Cell> cell_from_json(const Json& json, const Trace* trace) {
  if (trace == nullptr || !json.is_array()) return std::nullopt;
  const Cell cell{json.at(0), {json.at(1), json.at(2), json.at(3)}};
  const Tensor* tensor = trace->find(cell.tensor);
  return tensor != nullptr && tensor->contains(cell.at) ? std::optional(cell) : std::nullopt;
}

Json Outliner::control(const Parameter& parameter) const {
  const Params& params = workspace.params();
  const std::string key = "param." + parameter.name;
  Json json = object({{"name", parameter.name},
                      {"kind", control_kind(parameter)},
                      {"label", text(key + ".label")},
                      {"hint", control_hint(params, parameter, text)},
                      {"value", plain_text(parameter, params.value(parameter.name))}});
  for (const std::string& choice : parameter.kind == Kind::kChoice ? parameter.choices : Words())
    json["options"].push_back(option(choice, text(key + ".choice." + choice)));
  if (parameter.kind == Kind::kText && !parameter.choices.empty()) json["offers"] = parameter.choices;
  if (parameter.play_rate > 0) json["playing"] = playing == parameter.name;
  if (parameter.slider.high != 0) {
    json["slider"] = object({{"min", parameter.slider.low},
                             {"max", top_of(workspace, parameter)},
                             {"logarithmic", parameter.slider.logarithmic},
                             {"whole", parameter.kind == Kind::kInteger}});
  }
  return json;
}

Json Outliner::explanation(const Cell& selected) const {
  const Trace& trace = *workspace.trace();
  Selection selection;
  selection.begin_pass(&trace, 0, selected);
  Json json = object({{"question", question_about(selected, trace, text, asked)},
                      {"note", footnote_about(selected, trace, text)},
                      {"lines", Json::array()}});
  for (const Step& step : selection.steps()) {
    if (!step.arithmetic) continue;
    Json pieces;
    for (const Piece& piece : write_formula(*step.arithmetic, trace, text, 8, asked)) {
      pieces.push_back(object({{"text", piece.text}}));
      if (!piece.link) continue;
      pieces.back()["cell"] = cell_to_json(*piece.link);
      pieces.back()["label"] = question_about(*piece.link, trace, text, asked);
    }
    pieces.push_back(object({{"text", " = " + asked.text(trace[step.cell.tensor], step.cell.at)}}));
    json["lines"].push_back(std::move(pieces));
  }
  return json;
}

Json Outliner::page(const std::optional<Cell>& selected) const {
  const Params& view = workspace.view();
  Json json = object({{"lab", workspace.lab().id},
                      {"name", text("name")},
                      {"language", language},
                      {"busy", !workspace.up_to_date()},
                      {"undo", workspace.can_undo()},
                      {"redo", workspace.can_redo()},
                      {"inspector", shows_part(view, "inspector")},
                      {"controls", Json::array()},
                      {"panels", Json::array()},
                      {"notices", Json::array()}});
  if (shows_part(view, "header")) {
    for (const Lab& lab : labs()) json["labs"].push_back(option(lab.id, Messages(language, lab.id)("name")));
    for (const std::string& code : languages()) json["languages"].push_back(option(code, language_name(code)));
  }
  if (shows_part(view, "guide")) json["guide"] = guide();
  if (shows_part(view, "examples")) {
    for (const Preset& preset : presets(workspace.lab(), language)) json["examples"].push_back(preset.name);
  }
  std::optional<Layout> layout;
  if (workspace.trace() != nullptr) layout.emplace(make_layout(*workspace.trace(), workspace.params(), view));
  for (const Parameter* parameter : sidebar_controls(workspace.params(), view, layout ? &*layout : nullptr))
    json["controls"].push_back(control(*parameter));
  if (!layout) return json;

  for (const Notice& notice : layout->trace.notices())
    json["notices"].push_back(text("notice." + notice.code, notice.facts));
  if (selected) json["explanation"] = explanation(*selected);
  for (const Panel& panel : layout->panels) {
    Json entry = object({{"name", panel.name}, {"title", text("panel." + panel.name)}, {"controls", Json::array()}});
    for (const std::string& name : panel.controls) {
      const Parameter& parameter = workspace.params().parameter(name);
      if (has_control(workspace.params(), parameter)) entry["controls"].push_back(control(parameter));
    }
    entry["figures"] = Json::array();
    for (const Figure& one : panel.figures)
      entry["figures"].push_back(figure(one, panel.name + "." + std::to_string(entry["figures"].size())));
    json["panels"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace dikkat
