#include "ui/page/card_field.hpp"

#include "ui/widgets/buttons.hpp"

namespace dikkat {

float draw_card_field(Ui& ui, Field field, const std::string& placeholder, float width) {
  const Theme& theme = ui.theme;
  const Rect rect = std::exchange(field.rect, ui.input.zoom.to_screen(field.rect));
  const Hit hit = ui.item(field.key, "", rect);
  if (hit.clicked || hit.tabbed_to) ui.editor.open(field.key);
  if (hit.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  const std::string shown = ui.editor.show(field, ui.workspace, ui.platform, theme);
  const Message* problem = ui.editor.problem(field.key);
  ui.paint.outline(rect, problem != nullptr ? theme.danger : theme.field_border, kControlRadius, 1);
  const std::string& words = shown.empty() ? placeholder : shown;
  const Color ink = shown.empty() ? theme.muted : theme.text;
  if (field.multiline) {
    ui.paint.push_clip(inset(rect, 2, 6));
    ui.paint.paragraph(rect.min + Point(11, 7), rect.width() - 22, words, font::kBody, ink);
    ui.paint.pop_clip();
  } else {
    ui.paint.label(inset(rect, 11, 0), words, font::kBody, ink);
  }
  if (problem == nullptr) return rect.max.y;
  const Point under(rect.min.x, rect.max.y + 4);
  return under.y + ui.paint.paragraph(under, width, ui.text(*problem), font::kSmall, theme.danger);
}

}  // namespace dikkat
