#include "ui/outline/sharing.hpp"

#include <algorithm>

#include "resources.hpp"
#include "ui/outline/outline.hpp"
#include "ui/shown_layout.hpp"

namespace dikkat {
namespace {

Json part_option(const std::string& part, const std::string& label) {
  return object({{"value", part}, {"label", label}});
}

// For its keys, which every language has.
const std::string& any_language() { return *std::ranges::find_if(languages(), has_pack); }

// Those of the layout, and then the ones that other scenes of the lab have. Each has a title among the messages.
Words panel_names(const Layout& layout) {
  Words names;
  for (const Panel& panel : layout.panels) names.push_back(panel.name);
  const std::string prefix = layout.shown.lab().id + ".panel.";
  for (const auto& entry : message_table(any_language())) {
    if (!entry.first.starts_with(prefix)) continue;
    const std::string name = entry.first.substr(prefix.size());
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

bool changes_parameter(const Figure& figure, const std::string& name) {
  const auto changes = [&](const auto& kind) {
    if constexpr (requires { kind.parameter; }) return kind.parameter == name;
    if constexpr (requires { kind.row_parameter; }) return kind.row_parameter == name || kind.column_parameter == name;
    if constexpr (requires { kind.vectors; })
      return std::ranges::count(kind.vectors, name, &PlaneFigure::Vector::tensor) > 0;
    return figure.tensor() == name;
  };
  return std::visit(changes, figure.body);
}

// The parameters that solve it, or for an exercise without a solution the one that it points at.
Words needed_by(const GuideStep& step, const Params& scene) {
  Words names;
  for (const Parameter& parameter : scene.lab().parameters) {
    const bool needed = step.solution
                            ? step.solution->given(parameter.name) &&
                                  !step.solution->same(step.params.value_or(Params(scene.lab())), parameter.name)
                            : !step.point.empty() && step.point.front() == parameter.name;
    if (needed) names.push_back(parameter.name);
  }
  return names;
}

// A matrix that this scene does not show cannot be judged, and passes.
bool is_out_of_reach(const std::string& name, const Layout& whole, const Layout& kept, const Params& view) {
  const auto offers = [&](const Layout& layout) {
    return std::ranges::any_of(layout.panels, [&](const Panel& panel) {
      return std::ranges::any_of(panel.figures, [&](const Figure& figure) { return changes_parameter(figure, name); });
    });
  };
  if (offers(kept)) return false;
  return whole.shown.parameter(name).is_table() ? offers(whole) : !shows_part(view, "control." + name);
}

std::string label_of(const Parameter& parameter, const Messages& text) {
  const std::string label =
      text.optional(parameter.is_table() ? "value." + parameter.name + ".title" : "param." + parameter.name + ".label");
  return label.empty() ? parameter.name : label;
}

}  // namespace

Json sharing_outline(const Workspace& workspace, const Messages& text) {
  Json json = object({{"around", Json::array()}, {"controls", Json::array()}, {"panels", Json::array()}});
  for (const std::string part : {"header", "guide", "examples", "inspector"})
    json["around"].push_back(part_option(part, text("share." + part)));
  for (const Parameter& parameter : workspace.lab().parameters) {
    if (!parameter.is_table())
      json["controls"].push_back(part_option("control." + parameter.name, label_of(parameter, text)));
  }
  if (workspace.trace() == nullptr) return json;
  const Layout whole = whole_layout(*workspace.trace(), workspace.params());
  std::set<std::string> listed;
  for (const std::string& name : panel_names(whole)) {
    Json entry = part_option("panel." + name, text("panel." + name));
    entry["figures"] = Json::array();
    const auto panel = std::ranges::find(whole.panels, name, &Panel::name);
    for (const Figure& one : panel == whole.panels.end() ? std::span<const Figure>() : panel->figures) {
      if (!one.topic.empty() && listed.insert(one.name).second)
        entry["figures"].push_back(part_option("figure." + one.name, one.title(text)));
    }
    json["panels"].push_back(std::move(entry));
  }
  const GuideStep* step = workspace.step();
  if (step != nullptr && step->params && step->is_solved_by(whole.trace, workspace.params()))
    json["unsolved"] = Json::parse(scene_to_json({*step->params, workspace.view()}))["params"];
  return json;
}

Words cautions(const Workspace& workspace, const Scene& shared, const Messages& text) {
  const Params& params = workspace.params();
  Words found;
  for (const Parameter& parameter : params.lab().parameters) {
    if (parameter.kind == Kind::kFile && params.file(parameter.name))
      found.push_back(text("share.file-left-out", {{"file", excerpt(params.file(parameter.name)->name)}}));
  }
  if (workspace.trace() == nullptr || !shows_part(shared.view, "guide")) return found;
  const Layout whole = whole_layout(*workspace.trace(), params);
  const Layout kept = make_layout(*workspace.trace(), params, shared.view);
  int number = 0;
  for (const GuideStep& step : workspace.guide()) {
    const std::string position = std::to_string(++number);
    if (step.lab != &params.lab()) continue;
    for (const std::string& name : step.is_exercise() ? needed_by(step, params) : Words()) {
      if (is_out_of_reach(name, whole, kept, shared.view))
        found.push_back(
            text("share.needs-part", {{"step", position}, {"part", label_of(params.parameter(name), text)}}));
    }
    const bool judged = step.words && step.params.value_or(params).computes_same_as(params);
    if (const std::string name = judged ? step.unknown_name(whole.trace, params) : ""; !name.empty())
      found.push_back(text("share.unknown-name", {{"step", position}, {"name", excerpt(name)}}));
  }
  return found;
}

Words unknown_parts(const Trace& trace, const Params& view) {
  Words unknown = view.words("show");
  if (unknown.empty()) return unknown;
  const Layout whole = whole_layout(trace, trace.params());
  const Messages text(any_language(), trace.params().lab().id);
  std::set<std::string> known;
  for (const std::string& name : panel_names(whole)) known.insert("panel." + name);
  for (const Parameter& parameter : trace.params().lab().parameters)
    known.insert((parameter.is_table() ? "figure." : "control.") + parameter.name);
  for (const Tensor& tensor : trace.listing()) known.insert("figure." + tensor.name);
  for (const Panel& panel : whole.panels) {
    for (const Figure& figure : panel.figures) known.insert("figure." + figure.name);
  }
  // A figure of another scene of the lab has a title, of its own or as a value.
  std::erase_if(unknown, [&](const std::string& part) {
    const std::size_t dot = part.find('.');
    if (dot == std::string::npos || known.contains(part)) return true;
    return part.starts_with("figure.") &&
           (text.find(part + ".title") != nullptr || text.find("value" + part.substr(dot) + ".title") != nullptr);
  });
  return unknown;
}

}  // namespace dikkat
