#include "ui/page/details.hpp"

#include <algorithm>
#include <set>

#include "ui/control_plan.hpp"
#include "ui/figures/scales.hpp"
#include "ui/page/page.hpp"
#include "ui/part.hpp"
#include "ui/widgets/controls.hpp"

namespace dikkat {
namespace {

using Controls = std::vector<const Parameter*>;

struct Unfolded {
  std::set<std::string> panels;
  std::string to_reveal;
  // Panels that were last drawn with nothing to fold, and the workspace's count of replacements at that time.
  std::map<std::string, int> plain;
};

std::string fold_key(const Ui& ui, const std::string& panel) { return ui.workspace.lab().id + "/" + panel; }

bool has_heading(const Figure* figure) { return !figure->topic.empty(); }

float draw_controls(Ui& ui, const Controls& controls, Point origin, float room) {
  const int columns = std::max(1, static_cast<int>((room + 24) / 264));
  const float width = std::min((room + 24) / real(columns) - 24, columns == 1 ? room : 300);
  float top = 0;
  float bottom = 0;
  int count = 0;
  for (const Parameter* control : controls) {
    const Parameter& parameter = *control;
    if (count % columns == 0) top = bottom;
    const Point corner = origin + Point(real(count++ % columns) * (width + 24), top);
    // Among other controls, a switch stays close to its own label.
    const float label = text_width(ui.text("param." + parameter.name + ".label"), font::kBody) + 50;
    const float own_width = parameter.kind == Kind::kFlag && columns > 1 ? std::min(width, label) : width;
    bottom = std::max(bottom, top + draw_control(ui, parameter, corner, own_width) + 14);
  }
  return bottom;
}

// Returns the height.
float draw_body(Ui& ui, const Controls& controls, const Group& figures, Point origin, float room) {
  const float height = draw_controls(ui, controls, origin, room);
  // The one figure of an embed stands in the middle.
  const bool alone = figures.size() == 1 && !ui.workspace.view().words("show").empty();
  return height + draw_group(ui, figures, {origin + Point(0, height), room, room, shared_limit(ui, figures), alone}) +
         13;
}

float draw_panel(Ui& ui, const Panel& panel, const Controls& controls, const Group& figures, const Rect& top,
                 bool folds) {
  Unfolded& unfolded = ui.memory.of<Unfolded>();
  const std::string key = fold_key(ui, panel.name);
  const float padding = card_padding(ui);
  const float room = top.width() - 2 * padding;
  // An edit that brings a panel its first figure, as a search does, must not shut the panel on the learner.
  const auto was_plain = unfolded.plain.extract(key);
  if (folds && was_plain && was_plain.mapped() == ui.workspace.replacements()) unfolded.panels.insert(key);
  if (!folds && !controls.empty()) unfolded.plain[key] = ui.workspace.replacements();
  bool open = !folds || unfolded.panels.contains(key);
  if (!open && ui.locator.is_revealing()) {
    open = ui.locator.wants("panel", panel.name) ||
           ui.rehearse([&](Ui& unseen) { draw_body(unseen, controls, figures, {}, room); });
    if (open) unfolded.panels.insert(key);
  }

  Point cursor = top.min + Point(padding, folds ? 12 : 11);
  const float limit = open ? shared_limit(ui, figures) : 0;
  const float legend = limit > 0 ? std::min(150.0F, room * 0.36F) : 0;
  if (limit > 0) draw_legend(ui, box(cursor.x + room - legend, cursor.y, legend, 18), Scale::kSigned, limit);
  const float indent = folds ? 22 : 0;
  if (folds) draw_icon(ui.paint, open ? Icon::kUp : Icon::kDown, cursor + Point(6, 10), ui.theme.accent);
  cursor.y += ui.paint.paragraph(cursor + Point(indent, 0), room - indent - legend - 10, ui.text("panel." + panel.name),
                                 folds ? font::kLabel : font::kSmall.bolder(), folds ? ui.theme.text : ui.theme.muted) +
              (folds ? 12 : 7);
  if (folds) {
    const Rect handle(top.min, {top.max.x, cursor.y});
    const Hit hit = ui.item("fold", panel.name, handle);
    hit.point();
    ui.focus_ring(hit, inset(handle, 4), 8);
    if (hit.clicked && open) unfolded.panels.erase(key);
    if (hit.clicked && !open) open_detail(ui, panel.name);
  }
  if (open) cursor.y += draw_body(ui, controls, figures, cursor, room);

  const Rect card(top.min, {top.max.x, std::round(cursor.y)});
  ui.backdrop.card(card, ui.theme);
  ui.anchor("panel", panel.name, card);
  if (open && unfolded.to_reveal == key) {
    ui.reveal(card);
    unfolded.to_reveal.clear();
  }
  return card.height();
}

}  // namespace

Group rest_of(const Panel& panel, const Staging& staging) {
  Group rest = group_of(panel);
  const bool has_more =
      std::ranges::any_of(rest, [&](const Figure* figure) { return has_heading(figure) && !staging.holds(figure); });
  std::erase_if(rest, [&](const Figure* figure) {
    const auto* matrix = std::get_if<MatrixFigure>(&figure->body);
    return staging.holds(figure) && !(has_more && matrix != nullptr && !(*panel.trace)[matrix->tensor].is_input());
  });
  return rest;
}

const Panel* detail_of(const Layout& layout, const Staging& staging, const Figure& figure) {
  for (const Panel& panel : layout.panels) {
    const bool meant = figure.detail.empty() ? figure.key.starts_with(panel.name + ".") : figure.detail == panel.name;
    if (meant && std::ranges::any_of(rest_of(panel, staging), has_heading)) return &panel;
  }
  return nullptr;
}

bool has_open_detail(const Ui& ui) {
  return std::ranges::any_of(ui.memory.of<Unfolded>().panels,
                             [&](const std::string& key) { return key.starts_with(fold_key(ui, "")); });
}

void open_detail(Ui& ui, const std::string& panel) {
  Unfolded& unfolded = ui.memory.of<Unfolded>();
  unfolded.to_reveal = fold_key(ui, panel);
  unfolded.panels.insert(unfolded.to_reveal);
}

float draw_details(Ui& ui, const Layout& layout, const Staged& staged, Point origin, float width) {
  float height = 0;
  for (const Panel& panel : layout.panels) {
    const Group figures = rest_of(panel, staged.staging);
    Controls controls;
    for (const std::string& name : panel.controls) {
      const Parameter& parameter = ui.params().parameter(name);
      if (has_control(ui.params(), parameter) && std::ranges::count(staged.controls, &parameter) == 0)
        controls.push_back(&parameter);
    }
    if (staged.height > 0 && figures.empty() && controls.empty()) continue;
    const bool folds = staged.height > 0 && std::ranges::any_of(figures, has_heading);
    const Rect top = box(origin + Point(0, height), width, 0);
    height += draw_part(ui, "panel " + panel.name, top.min.y,
                        [&] { return draw_panel(ui, panel, controls, figures, top, folds); }) +
              (folds ? 8 : card_gap(ui));
  }
  return height;
}

}  // namespace dikkat
