// The map's card: the flow figure, with the sentence that goes in and the one that comes out.
#include "labs/shared/published.hpp"
#include "ui/figures/figures.hpp"
#include "ui/figures/flow/plan.hpp"
#include "ui/map/map.hpp"
#include "ui/page/page.hpp"
#include "ui/widgets/controls.hpp"

namespace dikkat {
namespace {

// From this width on, the switch between the drawings stands in the picture's corner.
constexpr float kRoomForCorner = 1200;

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
    draw_decoding(ui, model, plan.aside.min + Point(0, width < kRoomForCorner ? 0 : 48), plan.aside.width());
  } else {
    cursor.y += draw_control(ui, sentence, cursor, width) + 8;
    cursor.y += draw_model_notices(ui, cursor, width);
    cursor.y += draw_decoding(ui, model, cursor, width) + 4;
  }
  cursor.y += draw(ui, model.figure(), {"map", cursor, width, width}) + 6;
  if (across) cursor.y += draw_model_notices(ui, cursor, width);
  return cursor.y + ui.paint.paragraph(cursor, width, ui.text("map.key"), font::kSmall, ui.theme.muted) - origin.y;
}

float draw_detr(Ui& ui, MapModel& model, const FlowFigure& figure, Point origin, float width) {
  const Button another{.name = "map", .part = "another", .label = ui.text("map.another-picture"), .look = Look::kSoft};
  const bool pressed = button(ui, box(origin, another.width(), kControlHeight), another);
  Point cursor = origin + Point(0, kControlHeight + 10);
  cursor.y += draw(ui, figure, {"map", cursor, width, width}) + 6;
  const std::string origin_of_numbers = ui.text("map.origin", source_facts(ui.trace()));
  cursor.y += ui.paint.paragraph(cursor, width,
                                 origin_of_numbers + " " + ui.text("note.credit-" + ui.trace().params().text("sample")),
                                 font::kSmall, ui.theme.muted);
  if (pressed) model.another_sentence();
  return cursor.y - origin.y;
}

// Returns the height that it takes from the drawing.
float draw_switch(Ui& ui, MapModel& model, Point origin, float width) {
  std::vector<Option> options;
  for (const char* lab : MapModel::kDrawings)
    options.push_back({lab, Messages(ui.language, lab)("name"), ui.workspace.lab().id == lab});
  const float own = width < 500 ? width : 300;
  Point cursor = origin + Point(width < kRoomForCorner ? 0 : width - own, 0);
  if (const std::optional<int> chosen = segmented(ui, "map", cursor, own, options)) model.show(options[*chosen].part);
  return width < kRoomForCorner ? cursor.y + 8 - origin.y : 0;
}

}  // namespace

float draw_map_picture(Ui& ui, MapModel& model, Point origin, float width) {
  const float padding = std::min(card_padding(ui), 16.0F);
  const float inner = width - 2 * padding;
  MapGpt* const gpt = model.gpt();
  const std::optional<FlowFigure> detr = model.detr_figure();
  Point cursor = origin + Point(padding, 12);
  cursor.y += draw_switch(ui, model, cursor, inner);
  if (gpt != nullptr) {
    cursor.y += draw_gpt_picture(ui, *gpt, cursor, inner);
  } else if (detr) {
    cursor.y += draw_detr(ui, model, *detr, cursor, inner);
  } else if (ui.workspace.lab().id == "translator" && ui.workspace.trace() != nullptr &&
             !model.figure().lanes.empty()) {
    cursor.y += draw_model(ui, model, cursor, inner);
  } else {
    // Until the first numbers come, about the room that they will take.
    cursor.y += flows_across(inner, true) ? 395 : 1100;
  }
  const Rect card = box(origin, width, cursor.y + 8 - origin.y);
  ui.backdrop.card(card, ui.theme);
  ui.anchor("map", "", card);
  return card.height();
}

}  // namespace dikkat
