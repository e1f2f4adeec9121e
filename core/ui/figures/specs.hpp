// The figures that every lab can use. A lab fills in a spec, and `make_figure` turns that into a Figure.
#pragma once

#include <array>
#include <functional>

#include "ui/figures/figure.hpp"

namespace dikkat {

struct MatrixSpec {
  std::string tensor;
  int plane = 0;
  bool transposed = false;
  bool row_sums = false;     // Σ beside each row
  bool mark_moved = false;   // which rows the latest edit moved, beside each row
  int visible_rows = 0;      // rows after these are left blank; 0 shows all, and −1 none
  bool own_scale = false;    // a colour scale apart from the panel's
  bool as_table = false;     // when too large, opens on numbers rather than on the whole picture
  std::string aligned_with;  // a tensor whose row labels this one leaves room for, so that their columns line up
  int heads = 1;             // that its columns are cut into
};

// Queries and keys in two columns, joined by lines as thick as their weights.
struct LinesSpec {
  std::string tensor;
  int plane = 0;  // −1 overlays every head
  int visible_rows = 0;
};

// Values pour into contexts: a band from each key's row to each query's, as wide as its weight. A masked one is closed.
// It stands between the two matrices, whose labels serve it too.
struct PourSpec {
  std::string tensor;
  int plane = 0;  // −1 overlays every head
  int visible_rows = 0;
};

// Numbers travel through the stations of a network, each as a strand on one axis. A gradient comes back under them.
struct StrandsSpec {
  struct Station {
    std::string tensor;
    int plane = 0;
  };
  struct Stream {
    Message title;
    int color = 0;
    std::vector<Station> stations;  // of one shape, unless `ranked`
    std::string gradient;           // a list with its size at each station. May be empty
  };
  std::vector<Stream> streams;
  std::vector<Message> labels;  // of the stations
  float low = 0;                // the ends of the axis; if they are equal, it fits the numbers
  float high = 0;
  // A strand joins numbers of equal rank, and not one cell, since layers have different neurons.
  bool ranked = false;
};

// One row of a tensor.
struct Series {
  std::string tensor;
  int row = 0;
  int color = 0;  // in the theme's series; −1 is grey
  Message label;
  bool dashed = false;
};

struct BarsSpec {
  std::vector<Series> series;
  std::vector<int> columns;  // which to show, in order; all when empty
  int marked = -1;           // a column to outline
  bool compact = false;
  bool percent = false;
};

struct PlotSpec {
  std::vector<Series> series;
  std::string x;  // a tensor of x values; without one, the positions on the series' own axis
  bool logarithmic = false;
  std::optional<float> marker;  // an x to point out
};

// A tensor from `add_histogram`. One row is drawn as bars, and several as outlines side by side.
struct HistogramSpec {
  std::string tensor;
  int color = 0;
};

// Rows of tensors as points on a plane. The tips of inputs can be dragged.
struct PlaneSpec {
  struct Vector {
    std::string tensor;
    int row = 0;
    Message label;  // the row's own label when empty
    bool arrow = true;
    bool faint = false;
  };
  struct Link {
    int from = 0;
    int to = 0;          // positions in `vectors`
    float strength = 0;  // 0 draws dashes
  };
  std::vector<Vector> vectors;
  std::vector<Link> links;
  int hull = 0;  // shades the hull of this many leading vectors
  int x_column = 0;
  int y_column = 1;
};

// A tensor's planes in rows of `columns`. Two parameters, counting from 1, say which is chosen.
struct GallerySpec {
  std::string tensor;
  int columns = 1;
  std::string row_parameter;
  std::string column_parameter;
};

struct TableSpec {
  struct Entry {
    std::string text;
    Message message;           // instead of `text`
    std::optional<Cell> cell;  // after `sets`, or else instead of `opens_lab`: a traced number
    bool strong = false;
    bool wrong = false;
  };
  using Row = std::vector<Entry>;

  std::vector<Message> header;
  int rows = 0;
  std::function<Row(int)> row;
  float width = 0;  // for rows that change as they are watched; 0 fits them
  // For rows that can be chosen: the parameters that a click on one sets, and the row that they now stand at.
  std::function<std::vector<std::pair<std::string, Value>>(int)> sets;
  int chosen = -1;
};

// The trace's picture, with boxes and attention laid over it. Several tiles show it side by side.
struct PictureSpec {
  struct Box {
    int number = 0;              // what a click on it sets
    std::array<float, 4> place;  // the middle's x and y, the width and the height, from 0 to 1
    Message label;               // a box without one is drawn faintly
    bool chosen = false;
  };
  struct Tile {
    int row = -1;  // of `tensor`, whose columns are the places of a grid: the picture is lit by their weights
    std::vector<Box> boxes;
    Message label;
  };
  // What a click does. The last three set `parameter`.
  enum Click { kExplains, kChoosesBox, kChoosesPlace, kChoosesTile };

  std::string tensor;
  int across = 0;  // the grid's columns and rows; 0 for no grid
  int down = 0;
  std::vector<Tile> tiles;
  Click click = kExplains;
  std::string parameter;
  int first = 1;   // the number of the first tile or place
  int chosen = 0;  // and of the one to outline
};

// A whole model, from the blocks of a recorded pass: trace.blocks().
struct FlowSpec {
  struct Part {
    PassBlock block;
    std::string id;  // for `locate`
    Message title;
    std::optional<PictureSpec> photograph;  // instead of the block's picture
  };
  // One stream. Its leading parts make the vectors, and the others stand in a frame.
  struct Lane {
    Message title;
    std::vector<Part> parts;
    int leading = 1;
  };
  std::vector<Lane> lanes;
  Part output;   // its picture holds the chances of the next word, a row for each step
  int step = 0;  // how many words the last lane has read; 0 for all
  // A choice with an option for each part that can be pressed. Without one, the figure is on the map, where each part
  // opens `lab`, or else the lab that is about it.
  std::string parameter;
  std::string lab;

  // On the map, it has room for the sentence that goes in and for what has been written.
  bool has_inputs() const { return parameter.empty() && lab.empty(); }
};

// A row of a tensor as words that wrap, each with its number.
struct ChipsSpec {
  enum Look {
    kPieces,      // in alternating colours, with the number below
    kBarePieces,  // the same without it
    kShaded,      // as strong as the number, which runs from 0 to 1
    kCards,       // equally wide and numbered, with the number as a bar
  };
  std::string tensor;
  Look look = kPieces;
  int plane = 0;
  int row = 0;
  Words texts;              // the labels of its columns if empty
  std::vector<int> marked;  // columns to outline
  std::string parameter;    // a click sets it to the column's number, counting from 1
};

struct NoteSpec {
  Message text;
  bool prominent = false;
  bool warning = false;
  std::optional<float> progress;  // a bar under it
  int lines_kept = 0;             // the room that it keeps, for words that change as they are watched
  bool centred = false;           // if it fits on one line
};

// A choice laid out as a sentence of large words.
struct SentenceSpec {
  std::string parameter;
};

struct ButtonSpec {
  std::string name;
  Message label;
  std::string opens_lab;
  std::string opens_step;                           // of that lab's guide
  std::vector<std::pair<std::string, Value>> sets;  // parameters, as one edit
  std::function<void()> run;                        // instead of either
  bool primary = false;
  bool returns_to_step = false;  // in a lesson it brings back the step's own scene, instead of `sets`
  std::string command;           // of the platform, instead of all else
  bool shows_stage = false;      // the page scrolls back to its top
};

std::unique_ptr<Figure> make_figure(MatrixSpec spec);
std::unique_ptr<Figure> make_figure(LinesSpec spec);
std::unique_ptr<Figure> make_figure(PourSpec spec);
std::unique_ptr<Figure> make_figure(StrandsSpec spec);
std::unique_ptr<Figure> make_figure(BarsSpec spec);
std::unique_ptr<Figure> make_figure(PlotSpec spec);
std::unique_ptr<Figure> make_figure(HistogramSpec spec);
std::unique_ptr<Figure> make_figure(PlaneSpec spec);
std::unique_ptr<Figure> make_figure(GallerySpec spec);
std::unique_ptr<Figure> make_figure(TableSpec spec);
std::unique_ptr<Figure> make_figure(PictureSpec spec);
std::unique_ptr<Figure> make_figure(FlowSpec spec);
std::unique_ptr<Figure> make_figure(ChipsSpec spec);
std::unique_ptr<Figure> make_figure(NoteSpec spec);
std::unique_ptr<Figure> make_figure(SentenceSpec spec);
std::unique_ptr<Figure> make_figure(ButtonSpec spec);

}  // namespace dikkat
