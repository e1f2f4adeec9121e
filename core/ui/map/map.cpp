#include "ui/map/map.hpp"

#include "ui/page/page.hpp"
#include "ui/widgets/menu.hpp"
#include "workspace/course.hpp"

namespace dikkat {
namespace {

float draw_invitation(Ui& ui, const MapModel& model, Point origin, float width) {
  const Button start{
      .name = "map", .part = "start", .label = start_label(ui.workspace, ui.language), .look = Look::kPrimary};
  const bool beside = width > 760;
  const float room = beside ? width - start.width() - 40 : width;
  float height =
      ui.paint.paragraph(origin, room, ui.text("map.title"), beside ? font::kBanner : font::kTitle, ui.theme.text);
  // The longer of its two wordings sets the height, so that the end of training moves nothing.
  const std::string learned = ui.text("map.learned", {{"language", ui.text("map.language.turkish")}});
  height += std::max(
      ui.paint.paragraph(origin + Point(0, height), room, model.status(ui.text), font::kFormula, ui.theme.muted),
      paragraph_height(learned, font::kFormula, room));
  const Rect place = beside
                         ? box(origin.x + width - start.width() - 8, origin.y + height / 2 - 20, start.width() + 8, 40)
                         : box(origin + Point(0, height + 8), width, 40);
  if (button(ui, place, start)) ui.requests.lab_to_open = &lab_to_go_on_with(ui.workspace);
  return beside ? height : place.max.y + 4 - origin.y;
}

}  // namespace

float draw_map(Ui& ui, MapModel& model, float scroll) {
  const float gap = card_gap(ui) - 2;
  const float margin = page_margin(ui);
  const float width = ui.viewport.width() - 2 * margin;
  const Layer page(ui, "page", ui.viewport, true);
  const float header = draw_header(ui, true);
  ui.report_height("top", header);
  ui.places = {};
  Point cursor(margin, header + gap - scroll);
  const float indent = card_padding(ui) - 4;
  cursor.y += draw_invitation(ui, model, cursor + Point(indent, 0), width - 2 * indent) + gap;

  Ui inner{model.workspace(), ui.playback, ui.platform,
           ui.memory,         ui.paint,    ui.backdrop,
           ui.theme,          ui.language, Messages(ui.language, model.workspace().lab().id),
           ui.viewport};
  inner.requests = ui.requests;
  cursor.y += draw_map_picture(inner, model, cursor, width) + gap;
  ui.requests = inner.requests;

  cursor.y += draw_chapters(ui, cursor, width) + gap;
  raise_menu();
  return std::ceil(cursor.y + scroll);
}

}  // namespace dikkat
