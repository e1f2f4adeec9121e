// Every plane of a tensor as a small picture, in a grid. Clicking one chooses it.
#include <algorithm>

#include "ui/figures/figures.hpp"
#include "ui/figures/scales.hpp"

namespace dikkat {
namespace {

constexpr float kGalleryMargin = 24;
constexpr int kThumbnailSamples = 32;

// Each sample is the largest weight of the cells that it covers.
Matrix thumbnail(const Matrix& weights) {
  Matrix samples(std::min(weights.rows(), kThumbnailSamples), std::min(weights.columns(), kThumbnailSamples));
  for (int row = 0; row < weights.rows(); ++row) {
    for (int column = 0; column < weights.columns(); ++column) {
      float& sample = samples(row * samples.rows() / weights.rows(), column * samples.columns() / weights.columns());
      sample = std::max(sample, weights(row, column));
    }
  }
  return samples;
}

float widest_pitch(const Ui& ui) { return ui.stretched(56, 26); }

}  // namespace

void draw_thumbnail(Ui& ui, const std::string& key, const Tensor& tensor, int plane, const Rect& rect) {
  const Point samples(real(std::min(tensor.columns(), kThumbnailSamples)),
                      real(std::min(tensor.rows(), kThumbnailSamples)));
  ui.paint.heatmap({key + " " + std::to_string(plane) + " " + std::to_string(ui.workspace.trace_revision()),
                    [&] { return thumbnail(tensor.plane(plane)); },
                    rect,
                    {Point(), samples},
                    Scale::kUnit,
                    1,
                    &ui.theme});
}

Extent measure(Ui& ui, const GalleryFigure& figure, float room) {
  const float columns = real(figure.columns);
  return {.width = std::min(room, kGalleryMargin + columns * std::min(44.0F, widest_pitch(ui))),
          .widest = kGalleryMargin + columns * widest_pitch(ui),
          .margin = kGalleryMargin,
          .head = 20};
}

float draw(Ui& ui, const GalleryFigure& figure, const Slot& slot) {
  const Tensor& tensor = ui.trace()[figure.tensor];
  const int rows = tensor.planes / figure.columns;
  const float pitch = std::min((slot.width - kGalleryMargin) / real(figure.columns), widest_pitch(ui));
  const Rect frame = box(slot.origin + Point(kGalleryMargin, 0), pitch * real(figure.columns), pitch * real(rows));
  const Offset chosen(std::min(ui.params().integer(figure.column_parameter), figure.columns) - 1,
                      std::min(ui.params().integer(figure.row_parameter), rows) - 1);
  const Hit hit = ui.item(slot.key, "", frame);
  std::optional<Offset> wanted;
  if (const auto arrow = hit.focused ? ui.input.arrow() : std::nullopt)
    wanted = Offset(chosen.x + arrow->x, chosen.y + arrow->y);
  const Point under = (ui.input.pointer() - frame.min) / pitch;
  if (hit.tapped) wanted = Offset(item_at(under.x, figure.columns), item_at(under.y, rows));
  if (wanted) {
    ui.workspace.set_all({{figure.column_parameter, std::clamp(wanted->x + 1.0, 1.0, 1.0 * figure.columns)},
                          {figure.row_parameter, std::clamp(wanted->y + 1.0, 1.0, 1.0 * rows)}});
  }
  hit.point();

  const int stride = static_cast<int>(std::ceil(18 / pitch));
  for (int plane = 0; plane < tensor.planes; ++plane) {
    const int row = plane / figure.columns;
    const int column = plane % figure.columns;
    const Rect rect =
        inset(box(frame.min + Point(real(column), real(row)) * pitch, pitch, pitch), std::min(2.5F, pitch / 8));
    if (!ui.locator.path().empty())
      ui.anchor(slot.key, std::to_string(row + 1) + "." + std::to_string(column + 1), rect);
    if (!ui.paint.shows(inset(rect, -20))) continue;
    draw_thumbnail(ui, slot.key, tensor, plane, rect);
    if (row == chosen.y && column == chosen.x) ui.paint.outline(inset(rect, -2), ui.theme.text, 3, 2);
    if (row == 0 && column % stride == 0)
      ui.paint.label(box(rect.center().x - 12, frame.min.y - 20, 24, 18), std::to_string(column + 1), font::kSmall,
                     ui.theme.muted, Align::kCenter);
    if (column == 0 && row % stride == 0)
      ui.paint.label(box(slot.origin.x - 4, rect.center().y - 9, 24, 18), std::to_string(row + 1), font::kSmall,
                     ui.theme.muted, Align::kRight);
  }
  ui.focus_ring(hit, frame, 4);
  draw_legend(ui, box(frame.bottom_left() + Point(2, 2), std::min(frame.width(), 170.0F), kLegendHeight), Scale::kUnit,
              1);
  return frame.height() + kLegendHeight + 2;
}

}  // namespace dikkat
