// The parts of the page. Each returns the height that it took.
#pragma once

#include "ui/stage/staging.hpp"
#include "ui/widgets/scroll_bar.hpp"

namespace dikkat {

inline constexpr float kHeaderHeight = 52;

// The state of those parts that the App or another part has a say in.
struct GuideCard {
  std::string step;              // that all of this is about
  std::set<std::string> opened;  // of "hint", "then" and "why"
  std::string newest;            // the part that has just appeared, and is to be scrolled to
  int passes_to_settle = 0;      // the card's height follows its words a pass later
  bool had_then = true;
  std::optional<std::string> typed;  // an answer that has not been checked yet
  bool lowered = false;              // as a sheet
  // What a sheet's words have given up so that the stage fits, on a screen of this size.
  float given_up = 0;
  Point screen;
  ScrollWindow window;

  void bring_into_view(std::string part) {
    newest = std::move(part);
    passes_to_settle = 3;
  }
  void toggle(const std::string& part) {
    if (opened.erase(part) == 0) bring_into_view(*opened.insert(part).first);
  }
};
// What is read over the page.
struct Reader {
  std::string subject;  // "code", "glossary", or nothing
  ScrollWindow window;
};
struct Sidebar {
  bool unfolded = false;  // it shows the controls under "More settings"
};
struct Dock {
  std::optional<Message> alert;         // a refusal that belongs to no field
  std::optional<Message> draw_failure;  // while it stands, the figures are left out
  int notices_dismissed_at = -1;        // a trace revision
};
struct DragPreview {
  int trace_at_press = 0;  // a trace revision
};

// Pinned to the top: the way from the map to the lab, undo and the settings.
float draw_header(Ui& ui, bool on_map = false);

// The lesson stands beside the stage, or on a phone lies over the page's foot. In a narrow frame it is at the top.
enum class LessonPlace { kColumn, kSheet, kBand };
float draw_guide_card(Ui& ui, LessonPlace place, Point origin, float width);
// Its title, its text, and what can be answered or opened.
float draw_card_words(Ui& ui, Point origin, float width);
// How tall a sheet's words may be; and asks them to leave `overflow` more to the stage.
float room_in_sheet(const Ui& ui);
void shorten_sheet(Ui& ui, float overflow);
void draw_reader(Ui& ui);
// As Next and Back do.
void go_on(Ui& ui);
void go_back(Ui& ui);
// `origin` is its place on the unscrolled page. It stays there unless that would leave too little room.
float draw_lesson(Ui& ui, LessonPlace place, Point origin, float width, float scroll);

// The presets and the controls of the lab's parameters, in as many columns as fit.
float draw_sidebar(Ui& ui, const std::vector<const Parameter*>& controls, Point origin, float width,
                   float least_height);

// Progress and notices, pinned above `bottom`.
float draw_dock(Ui& ui, float left, float right, float bottom);
void draw_preview(Ui& ui, const Group& effect);

// The selection's arithmetic, each of its steps on at most `lines` lines.
float draw_inspector(Ui& ui, Point origin, float width, int lines);
// Beside the selection, clear of it and of the focus. Returns where it ends on the screen, or 0 if it is closed.
float draw_floating_inspector(Ui& ui, const Layout& layout, const Focus& focus, float page_bottom, float scale);
// What stands for the inspector until something is selected.
void draw_inspector_hint(Ui& ui, const Rect& rect);

inline bool is_presenting(const Ui& ui) { return ui.workspace.view().flag("present"); }
// How much larger than usual the text is on a projector.
float presenting_scale(const Ui& ui);
// The stage or one figure over the whole screen, with the lesson as a caption.
float draw_presentation(Ui& ui, const Layout* layout, const Focus& focus, float scroll);
// What Present does.
void start_presenting(Ui& ui);

inline float card_padding(const Ui& ui) { return ui.viewport.width() < 500 ? 12 : 18; }
inline float card_gap(const Ui& ui) { return ui.viewport.width() < 500 ? 8 : 14; }
inline float page_margin(const Ui& ui) {
  constexpr float kWidestPage = 1640;
  return std::max(card_gap(ui), std::floor((ui.viewport.width() - kWidestPage) / 2));
}

// The viewport, less what is pinned above or below `place`.
Rect uncovered(const Ui& ui, const Rect& place);

// Draws everything, scrolled down by `scroll`, and returns the height of the whole page.
float draw_page(Ui& ui, const Layout* layout, float scroll);

}  // namespace dikkat
