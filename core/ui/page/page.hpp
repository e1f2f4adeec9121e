// The parts of the page. Each returns the height that it took.
#pragma once

#include "ui/stage/stage.hpp"
#include "ui/widgets/scroll_bar.hpp"
#include "ui/widgets/spacing.hpp"

namespace dikkat {

inline constexpr float kHeaderHeight = 52;
inline constexpr float kPresenterToolsHeight = 42;

// These structs hold the state that the App, or another part of the page, also reads or changes.
struct GuideCard {
  std::string step;              // the lab and the step that the other fields belong to
  std::set<std::string> opened;  // of "hint", "then" and "why"
  std::string newest;            // the part that has just appeared, and is to be scrolled to
  int passes_to_settle = 0;      // the card's height follows its words a pass later
  bool had_then = true;
  std::optional<std::string> typed;  // an answer that has not been checked yet
  bool lowered = false;              // as a sheet
  // By how many pixels the sheet's text has been shortened so that the stage fits, on a screen of this size.
  float shortened_by = 0;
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
// The dialog that shows a step's code or picture, or the glossary.
struct Reader {
  std::string subject;  // "code", "picture", "glossary", or nothing
  ScrollWindow window;
};
struct Sidebar {
  bool unfolded = false;  // it shows the controls under "More settings"
};
struct NoticeBar {
  std::optional<Message> alert;         // a refusal that belongs to no field
  std::optional<Message> draw_failure;  // while it stands, the figures are left out
  int notices_dismissed_at = -1;        // a trace revision
};
struct DragPreview {
  int trace_at_press = 0;  // a trace revision
};

// Pinned to the top: the breadcrumb, Undo and the settings. On the map, Undo and Reset act on its drawing's session.
float draw_header(Ui& ui, LearnerSession* map = nullptr);

// The lesson stands beside the stage, or on a phone lies over the page's foot. In a narrow frame it is at the top.
// Under a wide stage it is a band at the foot.
enum class LessonPlace { kColumn, kSheet, kBand, kFoot };
float draw_guide_card(Ui& ui, LessonPlace place, Point origin, float width);
// Its title, its text, and what can be answered or opened.
float draw_card_words(Ui& ui, Point origin, float width);
// How tall a sheet's words may be.
float room_in_sheet(const Ui& ui);
// Shortens them until the whole sheet is at most this tall. They stay so for the rest of the step.
void limit_sheet(const Ui& ui, float most);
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
float draw_notice_bar(Ui& ui, float left, float right, float bottom);
void draw_preview(Ui& ui, const Group& effect);

// The selection's arithmetic, each of its steps on at most `lines` lines.
void draw_inspector(Ui& ui, Point origin, float width, int lines);
float inspector_height(const Ui& ui, float width, int lines);
// Beside the selection, clear of it and of the focus. Returns where it ends on the screen, or 0 if it is closed.
float draw_floating_inspector(Ui& ui, const Layout& layout, const Focus& focus, float page_bottom, float scale);

// How much larger than usual the text is on a projector.
float presenting_scale(const Ui& ui);
// The stage or one figure over the whole screen, with the lesson as a caption.
float draw_presentation(Ui& ui, const Layout* layout, const Focus& focus, float scroll);
// What Present does.
void start_presenting(Ui& ui);
// The button that ends it, cut off the right of `row`. Escape does the same.
void draw_stop_presenting(Ui& ui, Rect& row);
// 1 if a clicker has asked to go on, −1 to go back, and otherwise 0.
int take_clicker(Ui& ui);
// Sees the picture of a Transformer this many levels nearer. False if there is no such level.
bool move_camera(Ui& ui, int levels);

// The height of the first screen. A phone's address bar and keyboard come and go, and it does not change with them.
float screen_height(Ui& ui);

// The viewport, less what is pinned above or below `place`.
Rect uncovered(const Ui& ui, const Rect& place);

// Draws everything, scrolled down by `scroll`, and returns the height of the whole page.
float draw_page(Ui& ui, const Layout* layout, float scroll);

// The map in small, with the parts lit that the lab is about.
inline constexpr Point kMiniMapSize(62, 24);
void draw_mini_map(Ui& ui, const Lab& lab, Point corner);

}  // namespace dikkat
