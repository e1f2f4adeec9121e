// The pointer and the keyboard, item by item. ImGui tracks hover and press; focus is ours, so that Tab can leave.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "ui/imgui_internals.hpp"
#include "ui/interaction/press.hpp"

namespace dikkat {

struct Hit {
  ImGuiID id = 0;
  bool hovered = false;
  bool pressed = false;  // went down in this pass
  bool held = false;
  bool dragging = false;  // the press is known to be a drag; this includes its last move, as it is let go
  bool tapped = false;    // released without a drag or a scroll
  bool clicked = false;   // tapped, or Enter or Space while focused
  bool double_tapped = false;
  bool focused = false;
  bool tabbed_to = false;  // focus has just arrived by keyboard
  bool ring = false;       // focused, and the keyboard is in use

  // Shows the pointing hand while it is hovered.
  void point() const {
    if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
};

// In a lesson, Tab goes from Next straight to what the step asks for, and then through the rest as it was drawn.
enum class TabGroup { kNext, kQuestion, kCause, kRest };

class Input {
 public:
  void begin_pass();
  void end_pass();

  // `key` is unique on the page, and is never shown.
  Hit item(std::string_view key, const Rect& rect, bool focusable = true);
  // Keeps the items of a figure apart from those of its copy elsewhere on the page.
  unsigned scope = 0;
  // Of the items that are added.
  TabGroup tab_group = TabGroup::kRest;
  // True if the key went down, which also marks the event as used.
  bool key(ImGuiKey key);
  // The same for a key that is meant for the whole page, and so leaves the focus ring as it is.
  bool page_key(ImGuiKey key);
  // The arrow key that went down, as a step in x and y.
  std::optional<Offset> arrow();
  // Takes this pass's wheel movement, in pixels.
  Point take_wheel();

  // Of the part that is being drawn. Places and rectangles are in that part's lengths.
  Zoom zoom;
  Point pointer() const {
    return ImGui::IsMousePosValid() ? zoom.from_screen(ImGui::GetMousePos()) : ImGui::GetMousePos();
  }
  Point pressed_at() const { return zoom.from_screen(ImGui::GetIO().MouseClickedPos[0]); }
  // Every place that the pointer has been since the last pass, in order.
  std::vector<Point> trail() const;
  static bool touch() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }
  static bool anything_held() { return imgui::held_item() != 0 && ImGui::IsMouseDown(0); }

  // The latest one.
  const Press& press() const { return press_; }
  void give_up_press() { press_.give_up(); }
  // The next click is aimed at what lies under it, however soon it follows the last.
  void aim_anew() { repeats_tap_ = false; }
  bool pressed_within(const Rect& rect) const;
  // While a figure is measured, or drawn for export or as a preview, there is no input, and buttons are left out.
  bool inert = false;

  // A touch that starts here drags in any direction instead of scrolling the page.
  void grab_touches(const Rect& rect);
  bool grabs_touch(Point point) const;

  void focus(std::string_view key);
  // Focus enters the canvas at its first or last item, or leaves it.
  void enter(bool backwards);
  void leave() { ring_ = false; }
  // Of the item that last had the focus, on the screen.
  const Rect& focused_place() const { return focused_place_; }
  bool has_ring() const { return ring_ && focused_ != 0; }
  // Tab stays among the items added between these calls, as in a menu.
  void begin_modal() { modal_start_ = static_cast<int>(order_.size()); }
  void end_modal() { modal_end_ = static_cast<int>(order_.size()); }

  // Whether an event was used since this was last asked. One that was not is left to the browser.
  bool take_used() { return std::exchange(used_, false); }
  bool focus_moved() const { return arriving_; }
  // Counts presses, so that each drag can be told from the last.
  unsigned presses() const { return presses_; }

 private:
  void follow_press();
  void move_focus(int step);

  struct TabStop {
    ImGuiID id = 0;
    TabGroup group = TabGroup::kRest;
  };

  std::vector<TabStop> order_;
  std::vector<Rect> touch_grabs_;
  Press press_;
  ImGuiID focused_ = 0;
  Rect focused_place_;
  ImGuiID last_tapped_ = 0;
  int modal_start_ = 0;
  int modal_end_ = 0;
  unsigned presses_ = 0;
  bool ring_ = false;
  bool arriving_ = false;
  bool repeats_tap_ = false;  // a press now would be, or is, part of a double click on `last_tapped_`
  bool used_ = false;
};

}  // namespace dikkat
