#include "ui/page/step_picture.hpp"

#include <algorithm>

namespace dikkat {

Rect draw_step_picture(Ui& ui, const StepPicture& picture, Point origin, Point room) {
  const SharedPicture pixels = ui.platform.decoded_picture(picture.id, *picture.address);
  if (!pixels) {
    const std::string words = picture.description.empty() ? ui.text("lesson.picture-title") : picture.description;
    const Rect rect = box(origin, room.x, paragraph_height(words, font::kSmall, room.x - 20) + 16);
    ui.paint.outline(rect, ui.theme.border, 6, 1);
    ui.paint.paragraph(origin + Point(10, 8), room.x - 20, words, font::kSmall, ui.theme.muted);
    return rect;
  }
  const Point size(real(pixels->width), real(pixels->height));
  const float scale = std::min({room.x / size.x, room.y / size.y, 1.0F});
  const Rect rect = box(floored(origin + Point((room.x - size.x * scale) / 2, 0)), std::ceil(size.x * scale),
                        std::ceil(size.y * scale));
  ui.paint.heatmap({.rect = rect, .window = box(0, 0, 1, 1), .theme = &ui.theme, .picture = pixels});
  ui.paint.outline(rect, ui.theme.border, 0, 1);
  return rect;
}

}  // namespace dikkat
