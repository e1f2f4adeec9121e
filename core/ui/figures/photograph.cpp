// A picture with boxes on it, lit where attention falls.
#include <algorithm>
#include <cmath>

#include "ui/figures/figures.hpp"

namespace dikkat {
namespace {

constexpr float kTileGap = 6;
constexpr float kTileLabel = 18;
constexpr float kKeyHeight = 22;
constexpr float kDarkest = 0.66F;
// These lie on a photograph, and so are the same in each theme.
constexpr Color kShade = IM_COL32(12, 10, 28, 255);
constexpr Color kGlow = IM_COL32(255, 250, 214, 255);
constexpr Color kPlainBox = IM_COL32(255, 255, 255, 255);
constexpr Color kChosenBox = IM_COL32(255, 214, 64, 255);

// What is laid over a place that has this share of the largest weight: dark, then clear, then a glow.
Color veil(float part) {
  const float light = 1.6F * std::sqrt(share_within(part)) - 1;
  return light < 0 ? faded(kShade, -light * kDarkest) : faded(kGlow, 0.7F * light);
}

float aspect_of(const Ui& ui) { return share(ui.trace().picture->width, ui.trace().picture->height); }

Rect place_on(const Rect& frame, const PictureFigure& figure, int place) {
  const Point size = frame.size() / Point(real(figure.across), real(figure.down));
  const int row = place / figure.across;
  return box(frame.min + size * Point(real(place % figure.across), real(row)), size.x, size.y);
}

Rect box_on(const Rect& frame, const PictureFigure::Box& one) {
  const auto [x, y, width, height] = one.place;
  const auto corner = [&](float way) {
    return frame.min + frame.size() * Point(share_within(x + way * width), share_within(y + way * height));
  };
  return {corner(-0.5F), corner(0.5F)};
}

void draw_mark(Painter& paint, const Rect& rect, Color color, float width) {
  paint.outline(inset(rect, -1), faded(kShade, 0.6F), 3, width + 2);
  paint.outline(rect, color, 2, width);
}

// Each takes the first corner of its box where it hides no earlier one.
void draw_box_labels(Ui& ui, const std::vector<PictureFigure::Box>& boxes, const Rect& frame) {
  std::vector<Rect> taken;
  for (const bool chosen : {true, false}) {
    for (const PictureFigure::Box& one : boxes) {
      if (one.chosen != chosen || one.label.key.empty()) continue;
      const std::string label = ui.text(one.label);
      const Point size(text_width(label, font::kSmall.bolder()) + 10, 18);
      const Rect rect = box_on(frame, one);
      for (const Point wanted : {rect.min, Point(rect.min.x, rect.max.y - size.y),
                                 Point(rect.max.x - size.x, rect.min.y), rect.max - size}) {
        const Rect tag = box(at_least(at_most(wanted, frame.max - size), frame.min), size.x, size.y);
        if (size.x > frame.width() ||
            std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(tag); }))
          continue;
        ui.paint.fill(taken.emplace_back(tag), chosen ? kChosenBox : kPlainBox, 2);
        ui.paint.label(tag, label, font::kSmall.bolder(), kShade, Align::kCenter);
        break;
      }
    }
  }
}

void draw_tile(Ui& ui, const PictureFigure& figure, const PictureFigure::Tile& tile, const Rect& frame, bool large) {
  if (!ui.paint.shows(frame)) return;
  ui.paint.heatmap({.rect = frame, .window = box(0, 0, 1, 1), .picture = ui.trace().picture});
  const std::span<const float> weights =
      tile.row < 0 ? std::span<float>() : ui.trace()[figure.tensor].values.row(tile.row);
  const float most = weights.empty() ? 1 : std::ranges::max(weights);
  for (int place = 0; place < figure.across * figure.down; ++place) {
    const Rect cell = place_on(frame, figure, place);
    if (weights.empty()) {
      ui.paint.outline({cell.min, at_most(cell.max + Point(1, 1), frame.max)}, faded(kPlainBox, 0.45F), 0, 1);
    } else {
      ui.paint.fill(cell, veil(weights[place] / most), 0);
    }
  }
  if (figure.click == PictureFigure::kChoosesPlace)
    draw_mark(ui.paint, place_on(frame, figure, figure.chosen - figure.first), kChosenBox, large ? 2.5F : 1.5F);
  for (const bool chosen : {false, true}) {
    for (const PictureFigure::Box& one : tile.boxes) {
      if (one.chosen != chosen) continue;
      if (one.label.key.empty() && !chosen) {
        ui.paint.outline(box_on(frame, one), faded(kPlainBox, 0.45F), 0, 1);
      } else {
        draw_mark(ui.paint, box_on(frame, one), chosen ? kChosenBox : kPlainBox, large && chosen ? 3 : 1.5F);
      }
    }
  }
  if (large) draw_box_labels(ui, tile.boxes, frame);
}

// The smallest that holds the pointer, so that one inside another can be reached. A labelled one comes first.
const PictureFigure::Box* box_under(const std::vector<PictureFigure::Box>& boxes, const Rect& frame, Point pointer) {
  const auto cost = [&](const PictureFigure::Box& one) {
    if (!inset(box_on(frame, one), -4).contains(pointer)) return kInfinity;
    return one.place[2] * one.place[3] + (one.label.key.empty() ? 2.0F : 0);
  };
  const auto best = std::ranges::min_element(boxes, {}, cost);
  return best == boxes.end() || cost(*best) == kInfinity ? nullptr : &*best;
}

void choose_box(Ui& ui, const PictureFigure& figure, const Hit& hit, const Slot& slot, const Rect& frame) {
  const std::vector<PictureFigure::Box>& boxes = figure.tiles.front().boxes;
  const PictureFigure::Box* wanted = box_under(boxes, frame, ui.input.pointer());
  if (wanted != nullptr) hit.point();
  if (!hit.tapped) wanted = nullptr;
  if (const auto arrow = hit.focused && !boxes.empty() ? ui.input.arrow() : std::nullopt) {
    const auto at = std::ranges::find(boxes, true, &PictureFigure::Box::chosen) - boxes.begin();
    wanted = &boxes[(at + count_of(boxes) + arrow->x + arrow->y) % count_of(boxes)];
  }
  if (wanted != nullptr) ui.set(figure.parameter, 1.0 * wanted->number);
  for (int i = 0; i < count_of(boxes) && !ui.locator.path().empty(); ++i)
    ui.anchor(slot.key, std::to_string(boxes[i].number), box_on(frame, boxes[i]));
}

// Among `rects`, which stand in rows of `columns`.
void choose_among(Ui& ui, const PictureFigure& figure, const Hit& hit, const Slot& slot, const std::vector<Rect>& rects,
                  int columns) {
  hit.point();
  for (int i = 0; i < count_of(rects); ++i) {
    if (hit.tapped && rects[i].contains(ui.input.pointer())) ui.set(figure.parameter, 1.0 * figure.first + i);
    if (!ui.locator.path().empty()) ui.anchor(slot.key, std::to_string(figure.first + i), rects[i]);
  }
  if (const auto arrow = hit.focused ? ui.input.arrow() : std::nullopt)
    ui.set(figure.parameter, 1.0 * within(figure.chosen + arrow->x + arrow->y * columns, figure.first,
                                          figure.first + count_of(rects) - 1));
}

void explain_places(Ui& ui, const PictureFigure& figure, const Hit& hit, const std::vector<Rect>& places) {
  const int row = figure.tiles.front().row;
  walk(ui, hit, {figure.tensor, {0, row, 0}});
  for (int i = 0; i < count_of(places); ++i) {
    const Cell cell{figure.tensor, {0, row, i}};
    if (places[i].contains(ui.input.pointer())) pick(ui, hit, cell);
    offer_cell(ui, cell, places[i]);
    if (shown_in(ui, cell.tensor) == cell.at) draw_mark(ui.paint, places[i], kPlainBox, 2);
  }
}

// From no weight to the largest.
float draw_light_key(Ui& ui, const PictureFigure& figure, Point origin) {
  constexpr int kSteps = 8;
  const float most = std::ranges::max(ui.trace()[figure.tensor].values.row(figure.tiles.front().row));
  Rect row = box(origin + Point(0, 4), 200, kKeyHeight - 4);
  ui.paint.label(cut_left(row, 14), "0", font::kSmall, ui.theme.muted);
  for (int i = 0; i < kSteps; ++i) {
    const Rect step = inset(cut_left(row, 8), 0, 5);
    ui.paint.fill(step, mix(kShade, kPlainBox, 0.6F), 0);
    ui.paint.fill(step, veil(share(i, kSteps - 1)), 0);
  }
  cut_left(row, 6);
  ui.paint.label(row, percent_text(ui, most, 1), font::kSmall, ui.theme.muted);
  return kKeyHeight;
}

float widest_tile(const Ui& ui, const PictureFigure& figure) {
  const float height = figure.tiles.size() == 1 ? ui.stretched(270, 130) : ui.stretched(96, 56);
  return std::max(height * std::min(aspect_of(ui), 2.5F), figure.tiles.size() == 1 ? 170.0F : 84.0F);
}

}  // namespace

void draw_small_picture(Ui& ui, const PictureFigure& figure, const Rect& room) {
  const float width = std::min(room.width(), room.height() * aspect_of(ui));
  const Point size = at_least(Point(width, width / aspect_of(ui)), {1, 1});
  draw_tile(ui, figure, figure.tiles.front(), box(floored(room.center() - size / 2), size.x, size.y), false);
}

Extent measure(Ui& ui, const PictureFigure& figure, float room) {
  const float widest = real(count_of(figure.tiles)) * (widest_tile(ui, figure) + kTileGap) - kTileGap;
  return {.width = std::min({room, widest, figure.tiles.size() == 1 ? 240.0F : 330.0F}), .widest = widest};
}

float draw(Ui& ui, const PictureFigure& figure, const Slot& slot) {
  const int count = count_of(figure.tiles);
  const int rows = (count - 1) / std::max(1, static_cast<int>((slot.width + kTileGap) / (84 + kTileGap))) + 1;
  const int columns = (count - 1) / rows + 1;
  const float pitch = std::floor(std::min((slot.width + kTileGap) / real(columns), widest_tile(ui, figure) + kTileGap));
  const float tallest = count == 1 ? ui.stretched(270, 130) : ui.stretched(96, 56);
  const float width = std::min(pitch - kTileGap, tallest * aspect_of(ui));
  const Point size = at_least(floored(Point(width, width / aspect_of(ui))), {1, 1});
  const float below = count == 1 ? 0 : kTileLabel + 2;
  const Rect whole =
      box(slot.origin, count == 1 ? size.x : pitch * real(columns) - kTileGap, (size.y + below) * real(rows));
  const Hit hit = ui.item(slot.key, "", whole);

  std::vector<Rect> frames;
  for (const PictureFigure::Tile& tile : figure.tiles) {
    const int at = count_of(frames);
    const int row = at / columns;
    const Rect& frame = frames.emplace_back(
        box(slot.origin + Point(real(at % columns) * pitch, real(row) * (size.y + below)), size.x, size.y));
    draw_tile(ui, figure, tile, frame, count == 1);
    if (count == 1) continue;
    const bool chosen = figure.first + at == figure.chosen;
    if (chosen) ui.paint.outline(inset(frame, -2.5F), ui.theme.accent, 4, 2.5F);
    ui.paint.label(box(frame.bottom_left() + Point(0, 2), pitch - 2, kTileLabel - 2), ui.text(tile.label),
                   font::kSmall.bolder(chosen), chosen ? ui.theme.accent : ui.theme.muted);
  }
  std::vector<Rect> places(count == 1 ? figure.across * figure.down : 0);
  for (int i = 0; i < count_of(places); ++i) places[i] = place_on(whole, figure, i);
  const bool lit = count == 1 && figure.tiles.front().row >= 0;
  if (figure.click == PictureFigure::kExplains && lit) explain_places(ui, figure, hit, places);
  if (figure.click == PictureFigure::kChoosesBox) choose_box(ui, figure, hit, slot, whole);
  if (figure.click == PictureFigure::kChoosesPlace) choose_among(ui, figure, hit, slot, places, figure.across);
  if (figure.click == PictureFigure::kChoosesTile) choose_among(ui, figure, hit, slot, frames, columns);
  ui.focus_ring(hit, whole, 4);
  return whole.height() + (lit ? draw_light_key(ui, figure, whole.bottom_left()) : 0);
}

}  // namespace dikkat
