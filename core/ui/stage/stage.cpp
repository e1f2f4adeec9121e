#include "ui/stage/stage.hpp"

#include <algorithm>

#include "ui/context/motion.hpp"
#include "ui/figures/folds.hpp"
#include "ui/stage/wires.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/scales.hpp"

namespace dikkat {
namespace {

constexpr float kFooter = 26;
constexpr unsigned kStageScope = 1;

void draw_tag(Ui& ui, const Rect& on, const std::string& key, Color fill, Color ink) {
  const Font font = font::kTiny.bolder();
  const std::string label = ui.text(key);
  const Rect rect = box(on.min + Point(12, -10), text_width(label, font) + 16, 17);
  ui.paint.fill(rect, fill, 8);
  ui.paint.label(rect, label, font, ink, Align::kCenter);
}

// Opens the panel that shows more of this node. The keyboard reaches the panels themselves.
void draw_detail_button(Ui& ui, const Layout& layout, const StageContent& content, const Node& node, const Rect& rect) {
  const bool offered = !node.figures.empty() && ui.workspace.view().words("show").empty() && !ui.is_presenting();
  const Panel* panel = offered ? detail_of(layout, content, *node.figures.front()) : nullptr;
  if (panel == nullptr) return;
  const Point middle = rect.top_right() + Point(-16, 0);
  const Hit hit = ui.item("detail", node.part, around(middle, 14), false);
  hit.point();
  if (hit.clicked) unfold_panel(ui, panel->name);
  const bool lit = hit.hovered && !Input::touch();
  // With a mouse it waits for the pointer, and so leaves the picture clear.
  if (!ui.narrow() && !Input::touch() && !inset(rect, -14).contains(ui.input.pointer())) return;
  ui.paint.dot(middle, 9, lit ? ui.theme.accent : ui.theme.card);
  ui.paint.ring(middle, 9, lit ? ui.theme.accent : ui.theme.field_border, 1);
  draw_icon(ui.paint, Icon::kDown, middle, lit ? ui.theme.on_accent : ui.theme.muted);
  if (lit) tooltip(ui, around(middle, 9), ui.text("panel." + panel->name), ui.theme.text, ui.theme.card);
}

// A step that only explains asks for no change.
bool invites_change(const Ui& ui, const Node& node) {
  const GuideStep* step = ui.session.lesson.step();
  if (step == nullptr) return true;
  if (node.control != nullptr) return step->frees(*node.control);
  const Tensor* tensor = ui.trace().find(node.figures.front()->tensor());
  if (tensor == nullptr || !tensor->is_input()) return !node.figures.front()->is_matrix();
  return step->frees(ui.params().parameter(tensor->parameter));
}

bool has_tags(const Ui& ui, const Layout& layout, const Focus& focus) {
  return shows_part(ui.workspace.view(), "guide") && ui.session.lesson.step_fits() &&
         part_at(layout, focus.cause) != part_at(layout, focus.effect);
}

TabGroup tab_group_of(const Ui& ui, const std::string& part, const std::string& cause) {
  return ui.session.lesson.step() != nullptr && part == cause ? TabGroup::kCause : TabGroup::kRest;
}

void draw_nodes(Ui& ui, const Layout& layout, const Focus& focus, const StageContent& content,
                const Arrangement& arrangement, float limit) {
  const std::optional<float> moment = ui.memory.of<Motions>().flow.progress();
  const std::vector<float> depths = depths_of(content);
  const std::string cause = part_at(layout, focus.cause);
  const std::string effect = part_at(layout, focus.effect);
  const bool tagged = has_tags(ui, layout, focus);
  std::vector<std::optional<ArrangedGroup>> groups(content.nodes.size());
  std::vector<WireEnd> ends;
  for (int i = 0; i < count_of(content.nodes); ++i) {
    const Node& node = content.nodes[i];
    const Rect& rect = arrangement.boxes[i].rect;
    const Rect inner = inset(rect, padding_of(ui, node).x, padding_of(ui, node).y);
    WireEnd& end = ends.emplace_back(rect, inner, Body{inner});
    if (node.control != nullptr) continue;
    end.role = node.figures.front()->role;
    const ArrangedGroup& group =
        groups[i].emplace(arrange_figures(ui, node, arrangement.boxes[i], arrangement.width, limit));
    // A figure that spans several rows stands in their middle.
    const bool spans = node.last.y > node.first.y && !node.fills_stage();
    const float above = spans ? std::floor(std::max(inner.height() - group.height(), 0.0F) / 2) : 0;
    end.used = box(inner.min + Point(0, above), inner.width(), group.height());
    end.body = group.body().value_or(Body{box({}, inner.width(), group.height())});
    end.body.rect.move_by(end.used.min);
  }
  draw_wires(ui, content, arrangement, ends);
  for (int i = 0; i < count_of(content.nodes); ++i) {
    const Node& node = content.nodes[i];
    const Rect& inner = ends[i].used;
    const Range across = groups[i] ? groups[i]->across() : Range{0, inner.width()};
    const Rect covered(inner.min.x + across.low, inner.min.y, inner.min.x + across.high, inner.max.y);
    const Rect rect = inset(covered, -padding_of(ui, node).x, -padding_of(ui, node).y * 0.8F);
    const bool boxed = padding_of(ui, node).x > 0;
    const bool found_earlier = ui.locator.found().has_value();
    ui.input.scope = node.control == nullptr ? kStageScope : 0;
    ui.input.tab_group = tab_group_of(ui, node.part, cause);
    if (std::optional<ArrangedGroup>& group = groups[i]) {
      draw_figure(ui, *group, inner.min);
    } else {
      draw_control(ui, *node.control, inner.min, inner.width());
    }
    ui.input.tab_group = TabGroup::kRest;
    ui.input.scope = 0;
    if (node.part.starts_with("panel.")) {
      ui.anchor("panel", node.part.substr(node.part.find('.') + 1), rect);
      if (node.part == effect) ui.places.watched_panel = ui.input.zoom.to_screen(rect);
    }
    // A result is faded until the dots on its wires reach it.
    const float fade = moment && ui.playback.playing().empty() ? saturate((depths[i] - *moment) * 5) : 0;
    if (fade > 0) ui.paint.fill(inset(rect, 1), faded(ui.theme.card, 0.7F * fade), 12);
    if (!boxed) continue;
    if (ui.locator.for_guide() && ui.locator.found() && !found_earlier) {
      ui.paint.outline(rect, ui.theme.accent, 12, 2);
      ui.places.ringed = true;
    }
    if (tagged && node.part == cause && invites_change(ui, node))
      draw_tag(ui, rect, "stage.cause", ui.theme.text, ui.theme.card);
    if (tagged && node.part == effect) draw_tag(ui, rect, "stage.effect", ui.theme.accent, ui.theme.on_accent);
    draw_detail_button(ui, layout, content, node, rect);
  }
}

// Returns how much taller they are than measured, which happens while an error is shown under one.
float draw_stage_controls(Ui& ui, const Fit& fit, const std::string& cause, bool tags_cause) {
  float planned = 0;
  float bottom = 0;
  float pushed = 0;
  for (const Fit::Control& control : fit.controls) {
    if (control.rect.min.x == 0) pushed = std::max(0.0F, bottom - planned);
    const Point corner = control.rect.min + Point(0, pushed);
    const std::string part = "control." + control.parameter->name;
    ui.input.tab_group = tab_group_of(ui, part, cause);
    bottom = std::max(bottom, corner.y + draw_control(ui, *control.parameter, corner, control.rect.width()));
    ui.input.tab_group = TabGroup::kRest;
    // Only the first row has room for it, on the card's edge.
    const bool tagged = tags_cause && part == cause && control.rect.min.y < kControlHeight;
    if (tagged && invites_change(ui, {.control = control.parameter}))
      draw_tag(ui, box(corner.x - 12, -10, 0, 0), "stage.cause", ui.theme.text, ui.theme.card);
    planned = std::max(planned, control.rect.max.y);
  }
  return std::max(0.0F, bottom - planned);
}

void draw_footer(Ui& ui, Rect row, float limit) {
  if (limit > 0) draw_legend(ui, cut_right(row, std::min(150.0F, row.width() * 0.3F)), Scale::kSigned, limit);
  draw_footnotes(ui, row);
}

Point padding_at(const Context& context, float scale) {
  return Point(context.viewport.width() < 500 ? 8 : 16, 14) * scale;
}

// What the card takes around its controls and nodes.
Point frame_at(const Context& context, float scale) {
  const Point padding = padding_at(context, scale);
  return {2 * padding.x, padding.y + kFooter * scale + 4};
}

}  // namespace

float least_stage_height(const Context& context, const StageContent& content, float width) {
  const Point frame = frame_at(context, 1);
  return frame.y + least_height(context, content, {{std::floor(width) - frame.x, 0}});
}

DrawnStage draw_stage(Ui& ui, const Layout& layout, const Focus& focus, std::vector<StageContent> candidates,
                      Point origin, StageRoom room) {
  const Point whole = room.size;
  const Point padding = padding_at(ui, room.scale);
  const float footer = kFooter * room.scale;
  room.size -= frame_at(ui, room.scale);
  const Fit& fit = fit_stage(ui, candidates, room);
  DrawnStage stage{std::move(candidates[fit.content])};
  Group all;
  for (const Node& node : stage.content.nodes) {
    all.insert(all.end(), node.figures.begin(), node.figures.end());
    if (node.control != nullptr) stage.controls.push_back(node.control);
  }
  for (const Fit::Control& control : fit.controls) stage.controls.push_back(control.parameter);
  for (const Parameter& parameter : ui.params().lab().parameters) {
    if (stage.content.has_control(parameter)) stage.controls.push_back(&parameter);
  }

  float pushed = 0;
  const std::string cause = part_at(layout, focus.cause);
  ui.zoomed({origin + padding - Point(0, 3), room.scale},
            [&] { pushed = draw_stage_controls(ui, fit, cause, has_tags(ui, layout, focus)); });
  const float top = origin.y + padding.y + fit.controls_height + pushed * room.scale;
  if (!fit.controls.empty()) ui.paint.fill(box(origin.x, top - 17 * room.scale, whole.x, 1), ui.theme.border, 0);
  const float used = fit.arrangement.height * fit.zoom;
  const bool hugs = ui.narrow() && !ui.is_presenting();
  const float spare = hugs ? 0 : std::max(0.0F, room.size.y - fit.controls_height - pushed * room.scale - used);
  const float limit = shared_limit(ui, all);
  ui.zoomed({floored({origin.x + padding.x, top + spare / 2}), fit.zoom},
            [&] { draw_nodes(ui, layout, focus, stage.content, fit.arrangement, limit); });

  const Rect card(origin, {origin.x + whole.x, std::round(top + used + spare + 4 + footer)});
  ui.zoomed({{origin.x + padding.x, card.max.y - footer}, room.scale},
            [&] { draw_footer(ui, box(0, 0, room.size.x / room.scale, kFooter - 4), limit); });
  ui.backdrop.card(card, ui.theme);
  ui.anchor("stage", "", card);
  for (const Panel& panel : layout.panels) {
    if (rest_of(panel, stage.content).empty()) ui.anchor("panel", panel.name, card);
  }
  stage.height = card.height();
  return stage;
}

bool draw_footnotes(Ui& ui, Rect row) {
  const Words* source = ui.workspace.trace() != nullptr ? ui.workspace.trace()->find_words("source") : nullptr;
  const bool is_recorded = source != nullptr && *source == Words{"recorded"};
  if (is_recorded) {
    const std::string note = ui.text("stage.recorded");
    ui.paint.label(cut_right(row, text_width(note, font::kSmall) + 12), note, font::kSmall, ui.theme.muted,
                   Align::kRight);
  }
  if (!shows_part(ui.workspace.view(), "inspector")) return is_recorded;
  if (ui.selection.pinned()) return true;
  const std::string hint = ui.text("inspector.hint");
  const float width = text_width(hint, font::kSmall);
  const Rect words = box(row.min, std::min(width, row.width()), row.height());
  if (width <= row.width()) ui.paint.label(words, hint, font::kSmall, ui.theme.muted);
  ui.anchor("inspector", "", words);
  return true;
}

}  // namespace dikkat
