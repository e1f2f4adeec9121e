// The step's code or picture, or the glossary, over the page.
#include "ui/page/page.hpp"
#include "ui/page/step_picture.hpp"
#include "ui/widgets/menu.hpp"
#include "ui/widgets/passage.hpp"
#include "workspace/guide/glossary.hpp"
#include "workspace/session/card.hpp"

namespace dikkat {
namespace {

// A line that is too long wraps, with an indent.
float draw_code(Ui& ui, const std::string& code, Point origin, float width) {
  float height = 0;
  for (const std::string& line : split(trimmed(code), '\n')) {
    const std::string_view words = trimmed(line);
    const float indent = text_width(line.substr(0, line.find_first_not_of(' ')), font::kCode);
    const Color color = words.starts_with("//") || words.starts_with("\"\"\"") ? ui.theme.muted : ui.theme.text;
    float hang = 0;
    for (const std::string_view row : wrap(words, font::kCode, width - indent - 20)) {
      ui.paint.text(origin + Point(indent + std::exchange(hang, 20), height), row, font::kCode, color, false);
      height += font::kCode.leading();
    }
    if (words.empty()) height += 8;
  }
  return height;
}

float draw_listings(Ui& ui, const std::vector<Listing>& listings, Point origin, float width) {
  float height = 0;
  for (const Listing& listing : listings) {
    height += ui.paint.paragraph(origin + Point(0, height), width, listing.title, font::kHeading, ui.theme.text) + 6;
    const float code = draw_code(ui, listing.code, origin + Point(12, height), width - 12);
    ui.paint.fill(box(origin + Point(0, height), 3, code), ui.theme.border, 1);
    height += code + 14;
  }
  return height;
}

float draw_glossary(Ui& ui, Point origin, float width) {
  float height = 0;
  for (const Term& term : glossary(ui.language))
    height += Passage{term.id, term.definition(), ui.theme.text}.draw(ui, origin + Point(0, height), width) + 8;
  return height;
}

}  // namespace

void draw_reader(Ui& ui) {
  Reader& reader = ui.memory.of<Reader>();
  const GuideStep* step = ui.session.lesson.step();
  if (reader.subject.empty() || step == nullptr) return;
  const Layer layer(ui, "reader", ui.viewport);
  const float width = std::min(ui.viewport.width() - 16, 860.0F);
  const Rect card =
      box(std::floor((ui.viewport.width() - width) / 2), ui.narrow() ? 8 : 60, width, ui.last_height("reader"));
  ui.paint.fill(ui.viewport, faded(ui.theme.page, 0.8F), 0);
  draw_shadow(ui.paint, card, 12);
  ui.paint.card(card, ui.theme);
  ui.anchor("reader", "", card);

  ui.input.begin_modal();
  Rect head = box(card.min + Point(16, 8), width - 24, kControlHeight);
  const Button close{.name = "reader", .part = "close", .label = ui.text("action.close"), .look = Look::kSoft};
  const bool closed = button(ui, cut_right(head, close.width()), close);
  ui.paint.label(head, ui.text("lesson." + reader.subject + "-title"), font::kTitle, ui.theme.text);
  const Rect room =
      box(card.min + Point(16, 52), width - 32, std::min(ui.viewport.height() - 2 * card.min.y - 64, 700.0F));
  const float height = reader.window.draw(ui, "reader", room, [&](Point from) {
    if (reader.subject == "picture" && step->picture) {
      const float picture =
          draw_step_picture(ui, *step->picture, from, {room.width(), room.height() - 40}).height() + 8;
      return picture + ui.paint.paragraph(from + Point(0, picture), room.width(), step->picture->description,
                                          font::kSmall, ui.theme.muted);
    }
    return reader.subject == "code" ? draw_listings(ui, code_of(*step, ui.text), from, room.width())
                                    : draw_glossary(ui, from, room.width());
  });
  ui.input.end_modal();
  ui.report_height("reader", height + 64);
  if (closed || (ui.item("reader", "outside", ui.viewport, false).clicked && !card.contains(ui.input.pointer())))
    reader = {};
}

}  // namespace dikkat
