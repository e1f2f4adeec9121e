// The heads of one layer, to choose from and to switch off.
#include <algorithm>

#include "library/decoder_shape.hpp"
#include "ui/figures/figures.hpp"

namespace dikkat {
namespace {

constexpr float kHeadNumber = 17;
constexpr float kLeastHead = 30;

float widest_head(const Ui& ui) { return ui.stretched(48, 34); }

}  // namespace

Extent measure(Ui& ui, const HeadsFigure& figure, float room) {
  const float count = real(ui.trace()[figure.tensor].planes);
  return {.width = std::min(room, count * 36), .widest = count * widest_head(ui)};
}

float draw(Ui& ui, const HeadsFigure& figure, const Slot& slot) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const int rows = static_cast<int>(std::ceil(real(tensor.planes) * kLeastHead / slot.width));
  const int columns = (tensor.planes + rows - 1) / rows;
  const float pitch = std::floor(std::min(slot.width / real(columns), widest_head(ui)));
  const Rect whole = box(slot.origin, pitch * real(columns), (pitch + kHeadNumber) * real(rows));
  const int chosen = std::min(ui.params().integer("head"), tensor.planes) - 1;
  const Words off = ui.params().words("ablate");
  const Hit hit = ui.item(slot.key, "", whole);
  hit.point();
  std::optional<int> wanted;
  if (hit.clicked && !hit.tapped) wanted = chosen;
  for (int head = 0; head < tensor.planes; ++head) {
    const int row = head / columns;
    const Rect place = box(whole.min + Point(real(head % columns) * pitch, real(row) * (pitch + kHeadNumber)), pitch,
                           pitch + kHeadNumber);
    const Rect picture = inset(box(place.min, pitch, pitch), 2.5F);
    if (hit.tapped && place.contains(ui.input.pointer())) wanted = head;
    if (!ui.locator.path().empty()) ui.anchor(slot.key, std::to_string(head + 1), picture);
    if (!ui.paint.shows(place)) continue;
    draw_thumbnail(ui, "heads", tensor, head, picture);
    const bool is_off = with_head_flipped(off, {figure.layer, head + 1, figure.part}).size() < off.size();
    if (is_off) {
      ui.paint.fill(picture, faded(ui.theme.card, 0.7F), 0);
      ui.paint.line(picture.min, picture.max, ui.theme.danger, 2);
      ui.paint.line(picture.bottom_left(), picture.top_right(), ui.theme.danger, 2);
    }
    ui.paint.outline(inset(picture, -1), head == chosen ? ui.theme.accent : ui.theme.border, 3, head == chosen ? 2 : 1);
    ui.paint.label(box(place.min.x, picture.max.y + 3, pitch, kHeadNumber - 2), std::to_string(head + 1),
                   font::kSmall.bolder(head == chosen), head == chosen ? ui.theme.accent : ui.theme.muted,
                   Align::kCenter);
  }
  if (const auto arrow = hit.focused ? ui.input.arrow() : std::nullopt)
    ui.set("head", within(chosen + arrow->x + arrow->y * columns, 0, tensor.planes - 1) + 1.0);
  if (wanted == chosen) ui.set("ablate", with_head_flipped(off, {figure.layer, chosen + 1, figure.part}));
  if (wanted && wanted != chosen) ui.set("head", *wanted + 1.0);
  ui.focus_ring(hit, whole, 4);
  return whole.height();
}

}  // namespace dikkat
