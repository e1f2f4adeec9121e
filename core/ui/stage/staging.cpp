#include "ui/stage/staging.hpp"

#include <algorithm>

#include "ui/control_plan.hpp"

namespace dikkat {
namespace {

constexpr std::string_view kPanel = "panel.";
constexpr std::string_view kControl = "control.";

const Figure* first_figure(const Layout& layout, const std::function<bool(const Figure&)>& matches) {
  for (const Panel& panel : layout.panels) {
    const auto found = std::ranges::find_if(panel.figures, matches);
    if (found != panel.figures.end()) return &*found;
  }
  return nullptr;
}

const Parameter* control_of(const Layout& layout, const std::string& part) {
  if (!part.starts_with(kControl) || !layout.shown.has(part.substr(kControl.size()))) return nullptr;
  const Parameter& parameter = layout.shown.parameter(part.substr(kControl.size()));
  return has_control(layout.shown, parameter) ? &parameter : nullptr;
}

// A lab that declares none shows its first panel.
Flow opening_flow(const Layout& layout) {
  if (!layout.flows.empty()) return layout.flows.front();
  const std::string& first = layout.shown.lab().parameters.front().name;
  const std::string panel = layout.panels.empty() ? "" : layout.panels.front().name;
  return {{first}, {{std::string(kPanel) + panel}}, {}, {first}, {"panel", panel}};
}

int position_of(const Staging& staging, const std::string& part) {
  const auto found = std::ranges::find(staging.nodes, part, &Node::part);
  return found == staging.nodes.end() ? -1 : static_cast<int>(found - staging.nodes.begin());
}

void add_control(Staging& staging, const Parameter* parameter, bool needed) {
  if (parameter == nullptr || std::ranges::count(staging.nodes, parameter, &Node::control) > 0) return;
  const auto found = std::ranges::find(staging.controls, parameter, &Staging::Control::parameter);
  if (found == staging.controls.end()) return staging.controls.push_back({parameter, needed});
  found->needed = found->needed || needed;
}

void add_controls(Staging& staging, const Layout& layout, const Words& names) {
  for (const std::string& name : names) add_control(staging, control_of(layout, std::string(kControl) + name), false);
}

bool is_button(const Group& figures) {
  return !figures.empty() && std::holds_alternative<ButtonFigure>(figures.front()->body);
}

// A button that is spoken of reads as the way on, under the figures.
void add_buttons(Staging& staging, const Layout& layout, const Words& parts) {
  for (const std::string& part : parts) {
    const Group figures = figures_of(layout, part);
    if (!is_button(figures) || staging.holds(figures.front())) continue;
    Offset corner;
    for (const Node& node : staging.nodes)
      corner = {std::max(corner.x, node.last.x), std::max(corner.y, node.last.y + 1)};
    staging.nodes.push_back({part, figures, nullptr, {0, corner.y}, corner});
  }
}

// True if the staging then holds them all.
bool add_needed_controls(Staging& staging, const Layout& layout, const Words& parts) {
  add_buttons(staging, layout, parts);
  bool whole = true;
  for (const std::string& part : parts) {
    add_control(staging, control_of(layout, part), true);
    for (const Figure* figure : figures_of(layout, part)) whole = whole && staging.holds(figure);
  }
  return whole;
}

void add_wires(Staging& staging, const Words& chain) {
  int from = -1;
  for (const std::string& part : chain) {
    const int to = position_of(staging, part);
    if (to < 0) continue;
    if (from >= 0 && from != to) staging.wires.emplace_back(from, to);
    from = to;
  }
}

Staging on_grid(const Layout& layout, const Flow& flow) {
  Staging staging{.on_grid = true};
  for (int row = 0; row < count_of(flow.grid); ++row) {
    for (int column = 0; column < count_of(flow.grid[row]); ++column) {
      const std::string& part = flow.grid[row][column];
      Node node{part, figures_of(layout, part), control_of(layout, part), {column, row}, {column, row}};
      if (const int earlier = position_of(staging, part); earlier >= 0) {
        staging.nodes[earlier].last = node.last;
      } else if (!node.figures.empty() || node.control != nullptr) {
        staging.nodes.push_back(std::move(node));
      }
    }
  }
  for (const Words& chain : flow.wires) add_wires(staging, chain);
  add_controls(staging, layout, flow.controls);
  return staging;
}

void add_panel(Staging& staging, const Panel& panel) {
  for (const Figure& figure : panel.figures) {
    const int position = count_of(staging.nodes);
    if (figure.after_arrow && &figure != panel.figures.data()) staging.wires.emplace_back(position - 1, position);
    staging.nodes.push_back({figure.name, {&figure}});
  }
}

// The effect among the other figures of its panel, after whatever else is spoken of.
Staging round_effect(const Layout& layout, const Focus& focus) {
  const Group effect = figures_of(layout, part_at(layout, focus.effect));
  const auto home = std::ranges::find_if(layout.panels, [&](const Panel& panel) {
    return effect.size() == 1 && std::ranges::count(group_of(panel), effect.front()) > 0;
  });
  if (home == layout.panels.end()) return {};
  Staging inside;
  add_panel(inside, *home);
  Staging staging;
  for (const std::string& part : focus.parts) {
    const Group figures = figures_of(layout, part);
    if (!figures.empty() && !is_button(figures) && !inside.holds(figures.front()))
      staging.nodes.push_back({part, figures});
  }
  const int outside = count_of(staging.nodes);
  add_panel(staging, *home);
  if (outside > 0 && staging.nodes.front().part == part_at(layout, focus.cause))
    staging.wires.emplace_back(outside - 1, outside);
  add_needed_controls(staging, layout, focus.parts);
  add_controls(staging, layout, home->controls);
  return staging;
}

}  // namespace

bool Staging::holds(const Figure* figure) const {
  return std::ranges::any_of(nodes, [&](const Node& node) { return std::ranges::count(node.figures, figure) > 0; });
}

std::string part_at(const Layout& layout, const Words& path) {
  if (path.empty()) return "";
  const std::string& name = path.front();
  std::string part = name == "panel" ? join(path, ".") : name;
  if (!figures_of(layout, part).empty()) return part;
  if (const Figure* figure = first_figure(layout, [&](const Figure& one) { return one.shows(name); }))
    return figure->name;
  part = std::string(kControl) + name;
  return control_of(layout, part) != nullptr ? part : "";
}

Group figures_of(const Layout& layout, const std::string& part) {
  if (part.starts_with(kPanel)) {
    const auto panel = std::ranges::find(layout.panels, part.substr(kPanel.size()), &Panel::name);
    return panel == layout.panels.end() ? Group() : group_of(*panel);
  }
  const Figure* figure = first_figure(layout, [&](const Figure& one) { return !part.empty() && one.name == part; });
  return figure == nullptr ? Group() : Group{figure};
}

Focus focus_of(const Layout& layout, const GuideStep* step) {
  const Flow opening = opening_flow(layout);
  Focus focus{opening.cause, opening.effect};
  const auto exists = [&](const Words& path) { return !part_at(layout, path).empty(); };
  Words others;
  if (step != nullptr) {
    // A step that only points means the cause if that can be changed, and otherwise the effect.
    if (exists(step->point)) (layout.shown.has(step->point.front()) ? focus.cause : focus.effect) = step->point;
    if (exists(step->cause)) focus.cause = step->cause;
    const auto own_flow = std::ranges::find(layout.flows, step->cause, &Flow::cause);
    if (!step->cause.empty() && own_flow != layout.flows.end()) focus.effect = own_flow->effect;
    if (exists(step->effect)) focus.effect = step->effect;
    for (const std::string& name : step->beside) others.push_back(part_at(layout, {name}));
    others.push_back(part_at(layout, step->point));
    focus.without = step->without;
  }
  const std::string cause = part_at(layout, focus.cause);
  const std::string effect = part_at(layout, focus.effect);
  others.insert(others.begin(), cause);
  std::erase(others, effect);
  others.push_back(effect);
  for (const std::string& part : others) {
    if (!part.empty() && std::ranges::count(focus.parts, part) == 0) focus.parts.push_back(part);
  }
  return focus;
}

Staging staging_of(const Layout& layout, const Words& parts) {
  Staging staging;
  for (const std::string& part : parts) {
    const Group figures = figures_of(layout, part);
    if (!figures.empty() && !is_button(figures)) staging.nodes.push_back({part, figures});
  }
  add_needed_controls(staging, layout, parts);
  return staging;
}

Staging staging_of_all(const Layout& layout, const std::vector<const Parameter*>& controls) {
  Staging staging;
  for (const Parameter* parameter : controls) add_control(staging, parameter, true);
  for (const Panel& panel : layout.panels) {
    add_panel(staging, panel);
    for (const std::string& name : panel.controls)
      add_control(staging, control_of(layout, std::string(kControl) + name), true);
  }
  return staging;
}

std::vector<Staging> stagings_for(const Layout& layout, const Focus& focus) {
  std::vector<Staging> stagings;
  for (const Flow& flow : layout.flows.empty() ? std::vector{opening_flow(layout)} : layout.flows) {
    Staging staging = on_grid(layout, flow);
    if (add_needed_controls(staging, layout, focus.parts)) stagings.push_back(std::move(staging));
  }
  if (Staging staging = round_effect(layout, focus); !staging.nodes.empty()) stagings.push_back(std::move(staging));
  for (const std::string& part : focus.without) {
    for (const Figure* figure : figures_of(layout, part))
      std::erase_if(stagings, [&](const Staging& staging) { return staging.holds(figure); });
  }

  // The picture of a whole model is too large to stand with anything else, and its parameter's control stands for it.
  Words parts = focus.parts;
  for (std::string& part : parts) {
    const Group figures = figures_of(layout, part);
    const auto* model = figures.size() == 1 ? std::get_if<FlowFigure>(&figures.front()->body) : nullptr;
    if (model != nullptr) part = std::string(kControl) + model->parameter;
  }
  Staging& bare = stagings.emplace_back(staging_of(layout, parts));
  Words chain;
  for (const Node& node : bare.nodes) {
    const bool an_end = node.part == part_at(layout, focus.cause) || node.part == part_at(layout, focus.effect);
    if (an_end) chain.push_back(node.part);
  }
  if (chain.size() == 2 && position_of(bare, chain[1]) == position_of(bare, chain[0]) + 1) add_wires(bare, chain);
  add_controls(bare, layout, opening_flow(layout).controls);
  return stagings;
}

}  // namespace dikkat
