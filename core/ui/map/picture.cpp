// The map's card: the flow figure, with the sentence that goes in and the one that comes out.
#include "ui/figures/figures.hpp"
#include "ui/figures/flow/plan.hpp"
#include "ui/map/map.hpp"
#include "ui/page/page.hpp"
#include "ui/widgets/controls.hpp"

namespace dikkat {
namespace {

// What has been written is plain, the word being chosen is lit, and those to come are muted. Returns the height.
float draw_translation(Ui& ui, const MapModel& model, Point origin, float width) {
  constexpr Font kFont{20};
  const Words words = model.written();
  const int chosen = std::min(model.figure().step, count_of(words)) - 1;
  Point next = origin;
  for (int i = 0; i < count_of(words); ++i) {
    if (words[i] == "<eos>" && i != chosen) continue;
    const Font font = kFont.bolder(i == chosen);
    const float length = text_width(words[i], font);
    if (next.x + length > origin.x + width) next = {origin.x, next.y + kFont.leading()};
    const Color resting = i < chosen ? ui.theme.text : ui.theme.muted;
    ui.paint.label(box(next, length, kFont.leading()), words[i], font, i == chosen ? ui.theme.accent : resting);
    next.x += length + 6;
  }
  // An untrained model rambles, and the page should not shake with it.
  return std::max(next.y - origin.y, kFont.leading()) + kFont.leading();
}

float draw_decoding(Ui& ui, MapModel& model, Point origin, float width) {
  const Words words = model.written();
  const bool at_end = !words.empty() && model.figure().step >= count_of(words);
  const Button next{.name = "map",
                    .part = "next-word",
                    .label = ui.text(at_end ? "map.again" : "map.next-word"),
                    .icon = at_end ? Icon::kRewind : Icon::kPlay,
                    .look = Look::kSoft,
                    .enabled = !words.empty()};
  const Button another{.name = "map", .part = "another", .label = ui.text("map.another"), .look = Look::kQuiet};
  Rect row = box(origin, width, kControlHeight);
  if (button(ui, cut_left(row, std::max(next.width(), 140.0F)), next)) model.next_word();
  cut_left(row, 6);
  if (row.width() < another.width()) row = box(origin + Point(0, kControlHeight + 2), width, kControlHeight);
  if (button(ui, cut_left(row, another.width()), another))
    ui.editor.start_afresh(ui.workspace, [&] { model.another_sentence(); });
  const float buttons = row.max.y + 8 - origin.y;
  return buttons + draw_translation(ui, model, origin + Point(2, buttons), width - 2);
}

float draw_model_notices(Ui& ui, Point origin, float width) {
  float height = 0;
  for (const Notice& notice : ui.trace().notices()) {
    const std::string words = ui.text("notice." + notice.code, notice.facts);
    const Rect band = box(origin + Point(0, height), width, paragraph_height(words, font::kSmall, width - 20) + 12);
    ui.paint.fill(band, ui.theme.notice, 8);
    ui.paint.paragraph(band.min + Point(10, 6), width - 20, words, font::kSmall, ui.theme.notice_text);
    ui.anchor("notice", notice.code, band);
    height += band.height() + 8;
  }
  return height;
}

float draw_model(Ui& ui, MapModel& model, Point origin, float width) {
  const Parameter& sentence = ui.params().parameter("source");
  Point cursor = origin;
  const bool across = flows_across(width, true);
  if (across) {
    const FlowPlan plan = plan_flow(model.figure(), origin, width);
    const Rect& input = plan.lanes.front().input;
    draw_control(ui, sentence, input.min - Point(0, 24), input.width());
    draw_decoding(ui, model, plan.aside.min + Point(0, plan.aside.width() < 280 ? 0 : 44), plan.aside.width());
  } else {
    cursor.y += draw_control(ui, sentence, cursor, width) + 8;
    cursor.y += draw_model_notices(ui, cursor, width);
    cursor.y += draw_decoding(ui, model, cursor, width) + 4;
  }
  cursor.y += draw(ui, model.figure(), {"map", cursor, width, width}) + 6;
  if (across) cursor.y += draw_model_notices(ui, cursor, width);
  return cursor.y + ui.paint.paragraph(cursor, width, ui.text("map.key"), font::kSmall, ui.theme.muted) - origin.y;
}

}  // namespace

float draw_map_picture(Ui& ui, MapModel& model, Point origin, float width) {
  const float padding = std::min(card_padding(ui), 16.0F);
  const float inner = width - 2 * padding;
  const bool ready = ui.workspace.trace() != nullptr && !model.figure().lanes.empty();
  // Until the first numbers come, about the room that they will take.
  const float waiting = flows_across(inner, true) ? 395 : 1100;
  const Rect card =
      box(origin, width, 20 + (ready ? draw_model(ui, model, origin + Point(padding, 12), inner) : waiting));
  ui.backdrop.card(card, ui.theme);
  ui.anchor("map", "", card);
  return card.height();
}

}  // namespace dikkat
