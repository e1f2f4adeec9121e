// Each kind of figure says how wide it wants to be, and then draws itself in the slot it is given.
#pragma once

#include "ui/interaction/grip.hpp"
#include "ui/shown_layout.hpp"
#include "ui/ui.hpp"

namespace dikkat {

// Where a large matrix or a long table is looked at.
struct MatrixView {
  int zoom = -1;  // halvings of the visible range; −1 until it is first shown
  Point corner;   // the first visible column and row
};

struct Figures {
  std::map<std::string, MatrixView> views;
  std::string last_clicked;         // what an export is of, unless the learner says otherwise
  bool clicked_in_details = false;  // and not on the stage
};

inline MatrixView& view_of(const Ui& ui, const std::string& key) {
  return ui.memory.of<Figures>().views[ui.workspace.lab().id + "/" + key];
}

struct Extent {
  float width = 0;   // what it needs, with its margin
  float widest = 0;  // what it can make use of
  float margin = 0;  // row labels at its left; a neighbour with the same labels makes them needless
  const void* labels = nullptr;
  float head = 0;  // column labels above its body, so that neighbours' bodies can line up
};

struct Slot {
  std::string key;  // unique on the page
  Point origin;     // of the body, below `Extent::head`
  float width = 0;
  float room = 0;    // the width of the whole row
  float margin = 0;  // 0 when the row labels are left out
  float signed_limit = 1;
};

// `room` is the most that the figure can have. `draw` returns the height.
#define DIKKAT_FIGURE(Kind)                               \
  Extent measure(Ui& ui, const Kind& figure, float room); \
  float draw(Ui& ui, const Kind& figure, const Slot& slot);
DIKKAT_FIGURE(MatrixFigure)
DIKKAT_FIGURE(LinesFigure)
DIKKAT_FIGURE(BarsFigure)
DIKKAT_FIGURE(PlotFigure)
DIKKAT_FIGURE(HistogramFigure)
DIKKAT_FIGURE(PlaneFigure)
DIKKAT_FIGURE(FieldFigure)
DIKKAT_FIGURE(GalleryFigure)
DIKKAT_FIGURE(TableFigure)
DIKKAT_FIGURE(GroupsFigure)
DIKKAT_FIGURE(FlowFigure)
DIKKAT_FIGURE(ChipsFigure)
DIKKAT_FIGURE(HeadsFigure)
DIKKAT_FIGURE(StreamFigure)
DIKKAT_FIGURE(PictureFigure)
DIKKAT_FIGURE(NoteFigure)
DIKKAT_FIGURE(SentenceFigure)
DIKKAT_FIGURE(ButtonFigure)
#undef DIKKAT_FIGURE

// Hovering previews the cell under the pointer, and a tap pins it.
void pick(Ui& ui, const Hit& hit, const Cell& cell);

// While the figure has the keyboard, arrow keys move the pin through the plane of `start`. True if it moved.
bool walk(Ui& ui, const Hit& hit, const Cell& start, bool transposed = false);

// Lets `locate` and the inspector find a cell here.
void offer_cell(Ui& ui, const Cell& cell, const Rect& rect);

// The place being explained, if it is in this tensor.
std::optional<Index> shown_in(const Ui& ui, const std::string& tensor);

// One plane of attention weights, in a place too small for its cells. `key` is unique on the page.
void draw_thumbnail(Ui& ui, const std::string& key, const Tensor& tensor, int plane, const Rect& rect);

// The first tile, as large as fits, and without its labels.
void draw_small_picture(Ui& ui, const PictureFigure& figure, const Rect& room);

// "44.6%"
std::string percent_text(const Ui& ui, float share, int decimals);

// The widest label of an axis, judged from its first few, and at most `most`.
float label_width(const Ui& ui, const Axis& axis, int count, Font font, float most);

// A key to the series that have labels. Returns the height.
float draw_series_key(Ui& ui, const std::vector<Series>& series, Point origin, float width);

}  // namespace dikkat
