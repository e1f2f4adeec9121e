// The labs in order, for a first visit.
#include <algorithm>

#include "labs/registry.hpp"
#include "ui/page/page.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

void draw_stop(Ui& ui, const Lab& lab, const Rect& rect, bool with_summary) {
  const Messages text(ui.language, lab.id);
  const bool current = &lab == &ui.workspace.lab();
  const Hit hit = ui.item("path", lab.id, rect);
  hit.point();
  if (hit.clicked) {
    ui.requests.lab_to_open = &lab;
    ui.memory.of<PathCard>().open = false;
  }
  const Words exercises = ui.workspace.solved().empty() ? Words() : ui.workspace.exercises(lab);
  const bool done = !exercises.empty() && std::ranges::all_of(exercises, [&](const std::string& id) {
    return ui.workspace.solved().contains(id);
  });
  ui.paint.fill(rect, current || hit.hovered ? ui.theme.accent_soft : ui.theme.page, kControlRadius);
  Rect row = inset(rect, 7, 0);
  const Rect badge = around(cut_left(row, 22).center(), 11);
  ui.paint.dot(badge.center(), 11, done ? ui.theme.value : ui.theme.accent);
  ui.paint.label(badge, done ? "✓" : std::to_string(lab_index(lab) + 1), font::kSmall.bolder(), ui.theme.card,
                 Align::kCenter);
  cut_left(row, 8);
  ui.paint.label(with_summary ? box(row.min + Point(0, 6), row.width(), 18) : row, text("name"), font::kLabel,
                 ui.theme.text);
  if (with_summary)
    ui.paint.label(box(row.min + Point(0, 24), row.width(), 16), text("summary"), font::kSmall, ui.theme.muted);
  ui.focus_ring(hit, rect, kControlRadius);
}

}  // namespace

float draw_path(Ui& ui, Point origin, float width) {
  constexpr float kStopGap = 6;
  const float padding = card_padding(ui);
  const float inner = width - 2 * padding;
  Point cursor = origin + Point(padding, 12);
  cursor.y += ui.paint.paragraph(cursor, inner - 30, ui.text("app.path"), font::kBody, ui.theme.text) + 8;

  const bool with_summary = inner > 520;
  const int columns = with_summary ? std::min(static_cast<int>(inner / 245), 5) : 2;
  const Point pitch((inner + kStopGap) / real(columns), (with_summary ? 46 : 36) + kStopGap);
  for (const Lab& lab : labs()) {
    const int row = lab_index(lab) / columns;
    const Point corner = floored(cursor + pitch * Point(real(lab_index(lab) % columns), real(row)));
    draw_stop(ui, lab, box(corner, std::floor(pitch.x - kStopGap), pitch.y - kStopGap), with_summary);
  }
  const Button close{
      .name = "path", .part = "close", .icon = Icon::kClose, .look = Look::kQuiet, .tip = ui.text("action.close")};
  if (button(ui, box(origin.x + width - 38, origin.y + 7, 30, 30), close)) ui.memory.of<PathCard>().open = false;

  const int rows = (count_of(labs()) - 1) / columns + 1;
  const Rect card(origin, {origin.x + width, cursor.y + real(rows) * pitch.y + padding - kStopGap - 2});
  ui.backdrop.card(card, ui.theme);
  return card.height();
}

}  // namespace dikkat
