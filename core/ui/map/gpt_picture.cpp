// The map's drawing of GPT: the prompt, one opened layer, and the next token.
#include "labs/gpt/gpt.hpp"
#include "labs/registry.hpp"
#include "ui/figures/figures.hpp"
#include "ui/map/map.hpp"
#include "ui/widgets/controls.hpp"

namespace dikkat {
namespace {

constexpr float kAside = 250;
constexpr float kApart = 24;

float draw_next_token(Ui& ui, const Trace& trace, Point origin, float width) {
  const float title = ui.paint.paragraph(origin, width, ui.text("figure.next.title"), font::kHeading, ui.theme.text);
  BarsFigure bars = candidate_bars(trace, {{"next_probabilities"}});
  bars.columns.resize(std::min<std::size_t>(bars.columns.size(), 5));
  // The map has no inspector, so the bars only lead into the lab.
  const bool inert = std::exchange(ui.input.inert, true);
  const Rect whole = box(origin, width, title + draw(ui, bars, {"map-next", origin + Point(0, title), width, width}));
  ui.input.inert = inert;
  const Hit hit = ui.item("map", "output", whole);
  hit.point();
  ui.focus_ring(hit, whole, 6);
  if (hit.clicked) ui.requests.lab_to_open = &find_lab("gpt");
  return whole.height();
}

float draw_obstacle(Ui& ui, MapGpt& gpt, const Message& why, Point origin, float width) {
  const float text = ui.paint.paragraph(origin, std::min(width, 640.0F), ui.text(why), font::kBody, ui.theme.text) + 8;
  const Button open{
      .name = "map", .part = "get-model", .label = ui.text("map.open", {{"@lab", "name"}}), .look = Look::kPrimary};
  const Button back{
      .name = "map", .part = "another", .label = ui.text("action.recorded-example"), .look = Look::kQuiet};
  const Rect first = box(origin + Point(0, text), open.width(), kControlHeight);
  const bool beside = open.width() + 6 + back.width() <= width;
  const Rect second = box(beside ? first.top_right() + Point(6, 0) : first.bottom_left(), back.width(), kControlHeight);
  if (button(ui, first, open)) ui.requests.lab_to_open = &find_lab("gpt");
  if (button(ui, second, back)) ui.editor.start_afresh(ui.workspace, [&] { gpt.start_over(); });
  return second.max.y + 8 - origin.y;
}

}  // namespace

float draw_gpt_picture(Ui& ui, MapGpt& gpt, Point origin, float width) {
  const bool across = width >= 640 + kApart + kAside;
  const Button next{.name = "map",
                    .part = "next-word",
                    .label = ui.text(gpt.at_end() ? "map.again" : "map.next-word"),
                    .icon = gpt.at_end() ? Icon::kRewind : Icon::kPlay,
                    .look = Look::kSoft,
                    .enabled = gpt.trace() != nullptr};
  const float field = across ? 420 : width;
  const float prompt = draw_control(ui, ui.params().parameter("prompt"), origin, field);
  const Rect press = box(origin + (across ? Point(field + 12, 24) : Point(0, prompt + 8)),
                         std::max(next.width(), 140.0F), kControlHeight);
  if (button(ui, press, next)) gpt.next_word();
  Point cursor(origin.x, std::max(origin.y + prompt, press.max.y) + 12);
  if (const std::optional<Message> why = gpt.obstacle())
    return cursor.y - origin.y + draw_obstacle(ui, gpt, *why, cursor, width);
  const Trace* trace = gpt.trace();
  if (trace == nullptr) return 395;

  StreamFigure stream = stream_figure(*trace, (*trace)["weights"].rows() - 1);
  stream.is_map = true;
  const float wide = across ? width - kApart - kAside : width;
  const float model = draw(ui, stream, {"map", cursor, wide, wide}) + 8;
  const Point aside = cursor + (across ? Point(wide + kApart, 24) : Point(0, model));
  return std::max(cursor.y + model, aside.y + draw_next_token(ui, *trace, aside, across ? kAside : width)) - origin.y;
}

}  // namespace dikkat
