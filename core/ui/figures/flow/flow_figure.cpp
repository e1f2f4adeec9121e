// A whole model as one picture: its streams, the blocks on them with their real numbers, and the wires between.
#include "labs/registry.hpp"
#include "ui/figures/figures.hpp"
#include "ui/figures/flow/pictures.hpp"
#include "ui/figures/flow/plan.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

constexpr float kWire = 1.75F;
constexpr Font kPartFont{font::kSmall.size, true};

// With rounded corners.
void draw_wire(Painter& paint, std::span<const Point> corners, Color color, bool arrow) {
  const auto towards = [](Point from, Point to) {
    return part_way(from, to, std::min(8 / std::max(distance(from, to), 1.0F), 0.5F));
  };
  std::vector<Point> points{corners.front()};
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    const Point from = towards(corners[i], corners[i - 1]);
    const Point to = towards(corners[i], corners[i + 1]);
    for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F})
      points.push_back(part_way(part_way(from, corners[i], share), part_way(corners[i], to, share), share));
  }
  const Point shaft = towards(corners.back(), corners[corners.size() - 2]);
  points.push_back(arrow ? shaft : corners.back());
  paint.polyline(points, color, kWire);
  if (arrow) paint.arrow(shaft, corners.back(), color, kWire);
}

// Takes a click on a part, and says whether it is lit. `name` is for `locate`.
bool offer_part(Ui& ui, const FlowFigure& figure, const std::string& id, const std::string& name, const Rect& rect,
                bool focusable = true) {
  const Lab* lab = figure.has_inputs() ? lab_of_part(id) : nullptr;
  if (!figure.lab.empty()) lab = &find_lab(figure.lab);
  const bool is_option =
      !figure.parameter.empty() && std::ranges::count(ui.params().parameter(figure.parameter).choices, id) > 0;
  if (lab == nullptr && !is_option) return false;
  const Hit hit = ui.item(is_option ? figure.parameter : "map", name, rect, focusable);
  hit.point();
  ui.focus_ring(hit, rect, 9);
  const bool pointed = hit.ring || (hit.hovered && !Input::touch());
  if (is_option) {
    if (hit.clicked) ui.set(figure.parameter, id);
    return pointed || ui.params().text(figure.parameter) == id;
  }
  if (hit.clicked) ui.requests.lab_to_open = lab;
  const Messages about(ui.language, lab->id);
  if (pointed)
    tooltip(ui, rect, ui.text("map.opens", {{"lab", about("name")}, {"summary", about("summary")}}), ui.theme.text,
            ui.theme.card);
  return pointed;
}

// Returns the room that is left under its title.
Rect draw_box(Ui& ui, const FlowFigure& figure, const FlowFigure::Part& part, const Rect& rect) {
  const bool lit = offer_part(ui, figure, part.id, part.id, rect);
  ui.paint.fill(rect, ui.theme.card, 9);
  ui.paint.outline(rect, lit ? ui.theme.accent : mix(ui.theme.border, ui.theme.field_border, 0.45F), 9, lit ? 2 : 1);
  Rect room = inset(rect, 4, 7);
  const std::string title = ui.text(part.title);
  for (const std::string_view line : wrap(title, kPartFont, room.width(), 3)) {
    ui.paint.label(box(room.min, room.width(), 15), line, kPartFont, lit ? ui.theme.accent : ui.theme.text,
                   Align::kCenter);
    room.min.y += 15;
  }
  return {room.min + Point(8, 5), room.max - Point(8, 1)};
}

void draw_work(Ui& ui, const FlowFigure& figure, const FlowFigure::Part& part, int rows, const Rect& room) {
  if (!ui.paint.shows(room)) return;
  if (part.photograph) return draw_small_picture(ui, *part.photograph, inset(room, -5, 0));
  if (const Tensor* tensor = ui.trace().find(part.block.picture))
    draw_picture(ui, "flow " + figure.parameter, *tensor, rows, room);
}

// The first of each kind takes a turn of Tab, since they all open the same lab.
void draw_add_and_norm(Ui& ui, const FlowFigure& figure, const FlowFigure::Part& part, const FlowPlan::Part& place) {
  const Theme& theme = ui.theme;
  const bool first = &part == &figure.lanes.front().parts[figure.lanes.front().leading];
  if (part.block.skipped) {
    const bool lit = offer_part(ui, figure, "skip", part.id + ".skip", around(place.plus, 13), first);
    draw_wire(ui.paint, place.skip, lit ? theme.accent : mix(theme.accent, theme.card, 0.3F), false);
    ui.paint.dot(place.plus, 9, lit ? theme.accent_soft : theme.card);
    ui.paint.ring(place.plus, 9, theme.accent, 1.5F);
    for (const Point arm : {Point(4, 0), Point(0, 4)})
      ui.paint.line(place.plus - arm, place.plus + arm, theme.accent, 1.6F);
  }
  if (!part.block.normalised) return;
  const Rect& rect = place.norm;
  const bool lit = offer_part(ui, figure, "norm", part.id + ".norm", inset(rect, -2), first);
  ui.paint.fill(rect, theme.card, 6);
  ui.paint.outline(rect, lit ? theme.accent : mix(theme.border, theme.field_border, 0.45F), 6, lit ? 2 : 1);
  const std::string label = ui.text("flow.norm");
  if (rect.width() > rect.height()) {
    ui.paint.label(rect, label, font::kSmall, theme.text, Align::kCenter);
  } else {
    ui.paint.text(rect.center() + Point(-font::kSmall.line(), text_width(label, font::kSmall)) / 2, label, font::kSmall,
                  theme.text, true);
  }
}

void draw_lane(Ui& ui, const FlowFigure& figure, const FlowFigure::Lane& lane, const FlowPlan::Lane& place,
               bool across) {
  const Theme& theme = ui.theme;
  ui.paint.fill(place.frame, mix(theme.card, theme.accent_soft, 0.4F), 12);
  ui.paint.outline(place.frame, mix(theme.accent_soft, theme.accent, 0.2F), 12, 1);
  ui.paint.line(place.start, place.end, theme.field_border, kWire);
  const std::string title = ui.text(lane.title);
  const float length = text_width(title, kPartFont);
  // Where the wire runs down, the title sits on it.
  const Rect heading =
      box(across ? place.frame.min.x + 11 : place.end.x - length / 2, place.frame.min.y + 5, length, 18);
  ui.paint.fill(inset(heading, -3, 0), mix(theme.card, theme.accent_soft, 0.4F), 0);
  ui.paint.label(heading, title, kPartFont, theme.accent);
  for (std::size_t i = 0; i < lane.parts.size(); ++i) {
    const FlowFigure::Part& part = lane.parts[i];
    draw_work(ui, figure, part, &lane == &figure.lanes.back() ? figure.step : 0,
              draw_box(ui, figure, part, place.parts[i].box));
    draw_add_and_norm(ui, figure, part, place.parts[i]);
  }
}

// From the end of the first lane to a part that takes its keys and values there.
void draw_memory_link(Ui& ui, const FlowFigure& figure, const FlowPlan& plan, const Rect& reader) {
  const FlowPlan::Lane& from = plan.lanes.front();
  const float between = from.frame.max.y + 12;
  const float turn = from.end.x + 20;
  const std::vector<Point> corners =
      plan.across ? std::vector<Point>{from.end,
                                       {turn, from.end.y},
                                       {turn, between},
                                       {reader.center().x, between},
                                       {reader.center().x, reader.min.y}}
                  : std::vector<Point>{from.end, {from.end.x, reader.center().y}, {reader.min.x, reader.center().y}};
  const std::array pieces{std::pair(ui.text("flow.keys"), ui.theme.key), std::pair(ui.text("flow.and"), ui.theme.muted),
                          std::pair(ui.text("flow.values"), ui.theme.value)};
  float width = 0;
  for (const auto& [words, color] : pieces) width += text_width(words, kPartFont) + 4;
  Rect label = plan.across ? box(turn + 9, between - 44, width, 24)
                           : box(from.end.x - width / 2, reader.center().y + 6, width, 24);
  const bool lit = offer_part(ui, figure, "memory", "memory", label);
  draw_wire(ui.paint, corners, lit ? ui.theme.accent : ui.theme.field_border, true);
  for (const auto& [words, color] : pieces)
    ui.paint.label(cut_left(label, text_width(words, kPartFont) + 4), words, kPartFont, color);
}

// The words that the last lane has read, and the way by which each new one gets there.
void draw_feedback(Ui& ui, const FlowPlan& plan, const std::string& written) {
  const Rect& input = plan.lanes.back().input;
  const Rect& output = plan.output;
  const float below = plan.lanes.back().frame.max.y + 12;
  const float beside = output.max.x + 9;
  const std::array<Point, 4> down{{{output.max.x, output.center().y},
                                   {beside, output.center().y},
                                   {beside, input.center().y},
                                   {input.max.x, input.center().y}}};
  const std::array<Point, 4> across{{{output.center().x, output.max.y},
                                     {output.center().x, below},
                                     {input.center().x, below},
                                     {input.center().x, input.max.y + 2}}};
  draw_wire(ui.paint, plan.across ? across : down, ui.theme.field_border, true);
  ui.paint.label(box(input.min - Point(0, 24), input.width() + 14, 22), ui.text("flow.written"), font::kLabel,
                 ui.theme.text);
  ui.paint.fill(input, ui.theme.track, kControlRadius);
  // The newest words matter most, so a long sentence loses its first.
  std::string shown = written;
  for (std::size_t gap = 0;
       text_width(shown, font::kBody) > input.width() - 20 && (gap = written.find(' ', gap + 1)) != std::string::npos;)
    shown = "…" + written.substr(gap);
  ui.paint.label(inset(input, 10, 0), shown, font::kBody, ui.theme.text);
}

void draw_output(Ui& ui, const FlowFigure& figure, const FlowPlan& plan) {
  const Point end = plan.lanes.back().end;
  ui.paint.arrow(end, plan.across ? Point(plan.output.min.x, end.y) : Point(end.x, plan.output.min.y),
                 ui.theme.field_border, kWire);
  Rect room = draw_box(ui, figure, figure.output, plan.output);
  const Tensor* chances = ui.trace().find(figure.output.block.picture);
  if (figure.output.photograph || (chances != nullptr && chances->scale != Scale::kUnit))
    return draw_work(ui, figure, figure.output, 0, room);
  Words read;
  if (chances != nullptr) {
    read = *ui.trace()[figure.lanes.back().parts.front().block.picture].row_axis.labels;
    if (figure.step > 0 && figure.step < count_of(read)) read.resize(figure.step);
    ui.paint.label(box(room.min - Point(6, 3), room.width() + 12, 18),
                   ui.text(figure.vocabulary > 0 ? figure.question : Message{"flow.after", {{"word", read.back()}}}),
                   font::kSmall, ui.theme.muted, Align::kCenter);
    room.min.y += 18;
    draw_next_word(ui, *chances, figure.vocabulary > 0 ? 0 : count_of(read) - 1,
                   std::max(figure.vocabulary, chances->columns()), room);
  }
  if (figure.has_inputs()) draw_feedback(ui, plan, join(read, " "));
}

}  // namespace

Extent measure(Ui& /*ui*/, const FlowFigure& /*figure*/, float room) { return {.width = room}; }

float draw(Ui& ui, const FlowFigure& figure, const Slot& slot) {
  const FlowPlan plan = plan_flow(figure, slot.origin, slot.width);
  for (std::size_t lane = 0; lane < figure.lanes.size(); ++lane) {
    draw_lane(ui, figure, figure.lanes[lane], plan.lanes[lane], plan.across);
    for (std::size_t part = 0; part < figure.lanes[lane].parts.size(); ++part) {
      if (!figure.lanes[lane].parts[part].block.reads.empty())
        draw_memory_link(ui, figure, plan, plan.lanes[lane].parts[part].box);
    }
  }
  draw_output(ui, figure, plan);
  return plan.height;
}

}  // namespace dikkat
