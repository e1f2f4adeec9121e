// A lab's page as data: panels of figures that name traced tensors. It says what goes together, and never where.
#pragma once

#include <deque>
#include <variant>

#include "scene/trace.hpp"

namespace dikkat {

struct MatrixFigure {
  std::string tensor;
  int plane = 0;
  bool transposed = false;
  bool row_sums = false;     // Σ beside each row
  bool mark_moved = false;   // which rows the latest edit moved, beside each row
  int visible_rows = 0;      // rows after these are left blank; 0 shows all
  bool own_scale = false;    // a colour scale apart from the panel's
  bool as_table = false;     // when too large, opens on numbers rather than on the whole picture
  std::string aligned_with;  // a tensor whose row labels this one leaves room for, so that their columns line up
};

// Queries and keys in two columns, joined by lines as thick as their weights.
struct LinesFigure {
  std::string tensor;
  int plane = 0;  // −1 overlays every head
  int visible_rows = 0;
};

// One row of a tensor.
struct Series {
  std::string tensor;
  int row = 0;
  int color = 0;  // in the theme's series; −1 is grey
  Message label;
  bool dashed = false;
};

struct BarsFigure {
  std::vector<Series> series;
  std::vector<int> columns;  // which to show, in order; all when empty
  int marked = -1;           // a column to outline
  bool compact = false;
  bool percent = false;
};

struct PlotFigure {
  std::vector<Series> series;
  std::string x;  // a tensor of x values; without one, the positions on the series' own axis
  bool logarithmic = false;
  std::optional<float> marker;  // an x to point out
};

// A tensor from `add_histogram`. One row is drawn as bars, and several as outlines side by side.
struct HistogramFigure {
  std::string tensor;
  int color = 0;
};

// Rows of tensors as points on a plane. The tips of inputs can be dragged.
struct PlaneFigure {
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

// The chance of one of two classes over a square of the plane, and points of both.
struct FieldFigure {
  std::string tensor;  // a grid from the top left corner to the bottom right
  std::string points;  // n × 3: x, y and the class. The trace may lack them.
  std::string hollow_points;
  float reach = 1;  // from 0 to each edge
  // If it can be drawn on: the edit for a stroke through these places, n × 2.
  std::function<std::vector<std::pair<std::string, Value>>(const Params&, const Matrix&)> drawn;
  bool has_key = true;  // on a narrow screen, one key serves all
};

// A tensor's planes in rows of `columns`. Two parameters, counting from 1, say which is chosen.
struct GalleryFigure {
  std::string tensor;
  int columns = 1;
  std::string row_parameter;
  std::string column_parameter;
};

struct TableFigure {
  struct Entry {
    std::string text;
    Message message;           // instead of `text`
    std::optional<Cell> cell;  // instead of either: a traced number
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

// A sketch of a matrix with one row or one column lit.
struct GroupsFigure {
  Message rows;
  Message columns;
  bool by_row = false;
};

// The trace's picture, with boxes and attention laid over it. Several tiles show it side by side.
struct PictureFigure {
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
struct FlowFigure {
  struct Part {
    PassBlock block;
    std::string id;  // for `locate`
    Message title;
    std::optional<PictureFigure> photograph;  // instead of the block's picture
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
  // For an output that has only one row of the likeliest words: what they answer, and of how many they are.
  Message question;
  int vocabulary = 0;
  // A choice with an option for each part that can be pressed. Without one, the figure is on the map, where each part
  // opens `lab`, or else the lab that is about it.
  std::string parameter;
  std::string lab;

  // The map's translator has room for its sentence, and for what it has written.
  bool has_inputs() const { return parameter.empty() && lab.empty(); }
};

// A row of a tensor as words that wrap, each with its number.
struct ChipsFigure {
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

// The heads of one layer as small pictures. A click chooses one, as `head`, and another switches it off, in `ablate`.
struct HeadsFigure {
  std::string tensor;
  int layer = 1;
  std::string part;  // as in HeadName
};

// A decoder-only model from left to right, a row for each token, with the layer `heads.layer` opened.
struct StreamFigure {
  std::string tensor;  // the layer's attention weights
  HeadsFigure heads;
  int layers = 0;
  int query = 0;  // the row that is lit
  // Tensors with the first few columns of wide ones, and the whole widths.
  std::string embedding;
  std::string neurons;
  int width = 0;
  int hidden = 0;
  int key_heads = 0;
  bool modern = false;  // RMSNorm, RoPE and SwiGLU
  Message source;       // which model, and whether it is recorded
  bool is_map = false;  // each part opens a lab, and nothing else can be pressed
};

struct NoteFigure {
  Message text;
  bool prominent = false;
  bool warning = false;
  std::optional<float> progress;  // a bar under it
  int lines_kept = 0;             // the room that it keeps, for words that change as they are watched
};

// A choice laid out as a sentence of large words.
struct SentenceFigure {
  std::string parameter;
};

struct ButtonFigure {
  std::string name;
  Message label;
  std::string opens_lab;
  std::string opens_step;                           // of that lab's guide
  std::vector<std::pair<std::string, Value>> sets;  // parameters, as one edit
  std::function<void()> run;                        // instead of either
  bool primary = false;
  bool returns_to_step = false;  // in a lesson it brings back the step's own scene, instead of `sets`
};

struct Figure {
  std::variant<MatrixFigure, LinesFigure, BarsFigure, PlotFigure, HistogramFigure, PlaneFigure, FieldFigure,
               GalleryFigure, TableFigure, GroupsFigure, FlowFigure, ChipsFigure, HeadsFigure, StreamFigure, NoteFigure,
               PictureFigure, SentenceFigure, ButtonFigure>
      body;
  std::string name;   // for `locate`
  std::string topic;  // messages: <topic>.title and <topic>.how; none for a figure without a heading
  Facts facts;
  Message qualifier;  // follows the title, as "head 2" does
  Role role = Role::kPlain;
  bool after_arrow = false;
  bool starts_row = false;
  std::string key;     // its place in the layout, since a name may be used twice
  std::string detail;  // the panel that opens from it on the stage; its own if empty

  std::string title(const Messages& text) const;
  std::string caption(const Messages& text) const;
  // Whose numbers it shows; empty if none.
  std::string tensor() const;
  // Whether any of the tensor's cells can be in it.
  bool shows(const std::string& tensor_name) const;

  Figure& arrow();
  Figure& new_row();
  Figure& titled(const std::string& new_name, Facts new_facts = {});
};

struct Panel {
  const Trace* trace = nullptr;
  std::string name;  // messages: panel.<name>
  Words controls;    // parameters whose controls head the panel
  std::vector<Figure> figures;

  // Titled after its tensor.
  Figure& add(MatrixFigure matrix);
  Figure& add(const std::string& tensor) { return add(MatrixFigure{tensor}); }
  template <class Body>
  Figure& add(const std::string& figure_name, Body body, Facts facts = {}) {
    return add_untitled(std::move(body)).titled(figure_name, std::move(facts));
  }
  template <class Body>
  Figure& add_untitled(Body body) {
    return figures.emplace_back(Figure{.body = std::move(body), .key = name + "." + std::to_string(figures.size())});
  }
  Figure& add_button(ButtonFigure button);
  Figure& note(std::string key, Facts facts = {});
};

// A first screen: one picture that reads from what the learner changes to what changes.
// A part is a figure's name, "panel.NAME" or "control.NAME". One that the layout lacks is left out.
struct Flow {
  Words controls;            // above it, as many as fit
  std::vector<Words> grid;   // rows of parts. "" is a gap, and a repeated part spans its places
  std::vector<Words> wires;  // chains of parts
  Words cause;               // paths for `locate`
  Words effect;
};

struct Layout {
  const Trace& trace;
  // The latest parameters. Read only those for display from here: the others may be ahead of the trace.
  const Params& shown;
  std::deque<Panel> panels;
  // The first is the one that the lab's opening sentence speaks of. A step gets the first that holds all it names.
  std::vector<Flow> flows;
  std::optional<Cell> suggestion;  // a cell of the main result

  Panel& panel(std::string name, Words controls = {});
  // A display parameter that counts from 1, as an index below `count`.
  int chosen(std::string_view parameter, int count) const;
};

Layout whole_layout(const Trace& trace, const Params& shown);

}  // namespace dikkat
