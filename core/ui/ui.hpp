// What every widget is handed. The page is redrawn from this state on each pass.
#pragma once

#include <map>

#include "ui/draw/painter.hpp"
#include "ui/formula.hpp"
#include "ui/interaction/editor.hpp"
#include "ui/interaction/input.hpp"
#include "ui/interaction/locator.hpp"
#include "ui/interaction/selection.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

// Where a large matrix is looked at.
struct MatrixView {
  int zoom = -1;  // halvings of the visible range; −1 until it is first shown
  Point corner;   // the first visible column and row
};

struct Range {
  float low = 0;
  float high = 0;
};

// What the page remembers between passes, beyond the scene.
struct UiState {
  Input input;
  Editor editor;
  Locator locator;
  Selection selection;

  std::map<std::string, MatrixView> matrix_views;
  struct MeasuredRange {
    int trace_revision = -1;
    Range range;
  };
  std::map<std::string, MeasuredRange> ranges;
  std::map<std::string, float> heights;  // of what must be placed before it is drawn

  // For `draw_part`.
  struct Part {
    float height = 0;
    unsigned press = 0;       // the last one that began in it
    bool pointed_at = false;  // by the guide
    Picture picture;
  };
  std::map<std::string, Part> parts;

  // What a drag began on.
  struct Grip {
    std::optional<Cell> cell;  // while a mask is painted, the last one reached
    float value = 0;
    Point corner;
  } grip;
  int trace_at_press = 0;  // a trace revision
  Rect result_place;       // of the layout's result figure

  // The inspector's lines as last fitted, and what they were fitted to.
  struct Formulas {
    std::string key;
    std::vector<std::vector<Piece>> lines;
  } formulas;

  // Each changes the scene, and so waits until the pass is over.
  const Lab* lab_to_open = nullptr;
  std::optional<int> step_to_open;

  std::string last_figure;  // that was clicked: what an export is of, unless the learner says otherwise
  bool path_open = false;
  bool hint_shown = false;
  int notices_dismissed_at = -1;  // a trace revision
  float dock_left = 0;
  std::string open_menu;
  bool more_controls = false;
  std::optional<Message> alert;         // a refusal that belongs to no field
  std::optional<Message> draw_failure;  // while it stands, the figures are left out
  std::optional<Rect> to_reveal;
  bool another_pass = false;
};

struct Ui {
  Workspace& workspace;
  Platform& platform;
  UiState& state;
  Painter& paint;
  Painter& backdrop;  // lies under `paint`: a card is drawn here once its content's height is known
  const Theme& theme;
  std::string language;
  Messages text;
  Rect viewport;
  // How far what is being drawn has been shifted from its place on the page; nothing if it does not scroll at all.
  std::optional<float> sticky_shift = 0;

  const Trace& trace() const { return *workspace.trace(); }
  const Params& params() const { return workspace.params(); }
  bool narrow() const { return viewport.GetWidth() < 900; }

  // An item that takes the pointer and, unless told otherwise, a turn of Tab. `locate(name, part)` finds it.
  Hit item(const std::string& name, const std::string& part, const Rect& rect, bool focusable = true);
  // Makes a rectangle that is not an item findable.
  void anchor(std::string_view name, std::string_view part, const Rect& rect);
  // Answers the locator.
  void found(const Rect& rect);
  // Scrolls the page until `rect` is in view.
  void reveal(const Rect& rect);
  void focus_ring(const Hit& hit, const Rect& rect, float radius);

  // Sets a parameter; a refusal is shown beside its control.
  bool set(const std::string& name, const Value& value);

  // A range that is measured once per trace, and holds still while something is dragged.
  Range steady_range(const std::string& key, const std::function<Range()>& measure);
  MatrixView& view_of(const std::string& key) { return state.matrix_views[workspace.lab().id + "/" + key]; }
  // The height that `key` had on the last pass. Reporting a different one asks for another pass.
  float last_height(const std::string& key) { return state.heights[key]; }
  void report_height(const std::string& key, float height);
};

// A window of its own, so that it covers what lies under it from the pointer too. Later layers lie on top.
class Layer {
 public:
  Layer(Ui& ui, const char* name, const Rect& rect, bool scrolls = false);
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  ~Layer();

 private:
  Ui& ui_;
  std::optional<float> outer_shift_;
};

}  // namespace dikkat
