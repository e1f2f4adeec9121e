// What every widget is handed. It lasts for one pass.
#pragma once

#include "ui/draw/painter.hpp"
#include "ui/formula.hpp"
#include "ui/interaction/editor.hpp"
#include "ui/interaction/input.hpp"
#include "ui/interaction/locator.hpp"
#include "ui/interaction/places.hpp"
#include "ui/interaction/selection.hpp"
#include "ui/memory.hpp"
#include "ui/requests.hpp"
#include "workspace/playback.hpp"

namespace dikkat {

struct Range {
  float low = 0;
  float high = 0;
};

struct Ui {
  Workspace& workspace;
  Playback& playback;
  Platform& platform;
  const Memory& memory;
  Painter& paint;
  Painter& backdrop;  // lies under `paint`: a card is drawn here once its content's height is known
  const Theme& theme;
  std::string language;
  Messages text;
  Rect viewport;
  // How far what is being drawn has been shifted from its place on the page; nothing if it does not scroll at all.
  std::optional<float> sticky_shift = 0;
  // What every widget takes part in.
  Input& input = memory.of<Input>();
  Editor& editor = memory.of<Editor>();
  Locator& locator = memory.of<Locator>();
  Selection& selection = memory.of<Selection>();
  Places& places = memory.of<Places>();
  Requests requests;
  // How much taller than usual figures are to be.
  float stretch = 1;
  // Every traced number is printed through this.
  AskedValue asked = asked_value(workspace);

  const Trace& trace() const { return *workspace.trace(); }
  const Params& params() const { return workspace.params(); }
  bool narrow() const { return viewport.width() < 900; }

  // `usual` under the stretch, and no less than `least`.
  float stretched(float usual, float least) const { return std::max(std::round(usual * stretch), least); }

  // Runs `draw` in lengths of its own. It must open no Layer.
  void zoomed(Zoom zoom, const std::function<void(Ui&)>& draw);
  // Runs `draw` with nothing painted, pressed or changed, to learn its size. True if it holds what is being located.
  bool rehearse(const std::function<void(Ui&)>& draw) const;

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
  // The height that `key` had on the last pass. Reporting a different one asks for another pass.
  float last_height(const std::string& key) const;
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
