#include "ui/interaction/input.hpp"

#include <algorithm>

namespace dikkat {
namespace {

// Never 0, which is no item.
ImGuiID id_of(std::string_view key) { return std::max(static_cast<ImGuiID>(std::hash<std::string_view>()(key)), 1U); }

}  // namespace

void Input::begin_pass() {
  zoom = {};
  clip.reset();
  scope = 0;
  tab_group = TabGroup::kRest;
  follow_press();
  order_.clear();
  touch_grabs_.clear();
  pinch_grabs_.clear();
  modal_start_ = modal_end_ = 0;
}

void Input::follow_press() {
  if (ImGui::IsMouseClicked(0)) {
    ++presses_;
    press_ = {};
    ring_ = false;
    const int clicks = ImGui::GetIO().MouseClickedCount[0];
    repeats_tap_ = repeats_tap_ && (clicks == 2 || clicks == 3);
  }
  if ((ImGui::IsMouseDown(0) || ImGui::IsMouseReleased(0)) && ImGui::IsMousePosValid())
    press_.move(pointer() - pressed_at(), touch(), grabs_touch(pressed_at()));
}

void Input::end_pass() {
  arriving_ = false;
  pinch_.reset();
  if (modal_end_ > modal_start_) order_ = {order_.begin() + modal_start_, order_.begin() + modal_end_};
  if (ImGui::IsKeyPressed(ImGuiKey_Tab)) move_focus(ImGui::GetIO().KeyShift ? -1 : 1);
}

void Input::move_focus(int step) {
  const auto count = static_cast<int>(order_.size());
  std::ranges::stable_sort(order_, {}, &TabStop::group);
  const auto current = static_cast<int>(std::ranges::find(order_, focused_, &TabStop::id) - order_.begin());
  int next = current == count && step > 0 ? 0 : current + step;
  if (modal_end_ > modal_start_) next = (next + count) % count;
  const bool inside = next >= 0 && next < count;
  focused_ = inside ? order_[next].id : 0;
  used_ = used_ || inside;
  ring_ = arriving_ = true;
}

void Input::enter(bool backwards) {
  focused_ = 0;
  move_focus(backwards ? -1 : 1);
}

void Input::focus(std::string_view key) { focused_ = id_of(key); }

Hit Input::item(std::string_view key, const Rect& rect, bool focusable) {
  Hit hit{.id = id_of(key) + scope};
  if (focusable) order_.push_back({hit.id, tab_group});
  const bool was_held = imgui::held_item() == hit.id;
  const Rect place = zoom.to_screen(rect);
  const bool released = imgui::press_area(hit.id, clip ? overlap_of(place, *clip) : place, hit.hovered, hit.held);
  // The first click of a double click may put something else under the pointer, which the second was not meant for.
  const bool meant = !repeats_tap_ || last_tapped_ == hit.id;
  const bool last_move = was_held && ImGui::IsMouseReleased(0) && ImGui::GetIO().MouseDelta != Point();
  hit.held = hit.held && meant;
  hit.pressed = hit.held && ImGui::IsMouseClicked(0);
  hit.dragging = (hit.held || (last_move && meant)) && press_.is_drag() && ImGui::IsMousePosValid();
  // The press may itself move the item away, as when it leaves a field and the card above the button grows.
  const bool let_go = was_held && ImGui::IsMouseReleased(0) && ImGui::IsMousePosValid();
  hit.tapped = (released || let_go) && meant && press_.may_be_tap();
  hit.double_tapped = hit.tapped && last_tapped_ == hit.id && ImGui::GetIO().MouseClickedLastCount[0] == 2;
  if (hit.tapped) {
    last_tapped_ = hit.id;
    repeats_tap_ = true;
  }
  if (hit.pressed && focusable) focused_ = hit.id;

  hit.focused = focused_ == hit.id;
  if (hit.focused) focused_place_ = place;
  hit.tabbed_to = hit.focused && arriving_;
  hit.clicked =
      hit.tapped ||
      (hit.focused && (this->key(ImGuiKey_Enter) || this->key(ImGuiKey_KeypadEnter) || this->key(ImGuiKey_Space)));
  hit.ring = hit.focused && ring_;
  return hit;
}

std::vector<Point> Input::trail() const {
  std::vector<Point> places = imgui::pointer_trail();
  for (Point& place : places) place = zoom.from_screen(place);
  return places;
}

bool Input::key(ImGuiKey key) {
  const bool pressed = page_key(key);
  ring_ = ring_ || pressed;
  return pressed;
}

bool Input::page_key(ImGuiKey key) {
  // While ImGui's own text field is open, on the desktop, the keys are its.
  if (ImGui::GetIO().WantTextInput || !ImGui::IsKeyPressed(key)) return false;
  // One press does one thing: no later item sees it.
  imgui::use_up_key(key);
  used_ = true;
  return true;
}

std::optional<Offset> Input::arrow() {
  if (key(ImGuiKey_LeftArrow)) return Offset(-1, 0);
  if (key(ImGuiKey_RightArrow)) return Offset(1, 0);
  if (key(ImGuiKey_UpArrow)) return Offset(0, -1);
  if (key(ImGuiKey_DownArrow)) return Offset(0, 1);
  return std::nullopt;
}

Point Input::take_wheel() {
  constexpr float kPixelsPerNotch = 100;
  ImGuiIO& io = ImGui::GetIO();
  const Point notches(std::exchange(io.MouseWheelH, 0), std::exchange(io.MouseWheel, 0));
  used_ = used_ || notches != Point();
  return notches * -kPixelsPerNotch;
}

bool Input::pressed_within(const Rect& rect) const {
  return ImGui::IsMouseClicked(0) && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         rect.contains(pointer());
}

void Input::grab_touches(const Rect& rect) { touch_grabs_.push_back(zoom.to_screen(rect)); }

bool Input::grabs_touch(Point point) const {
  return std::ranges::any_of(touch_grabs_, [&](const Rect& rect) { return rect.contains(point); });
}

void Input::add_pinch(const Pinch& pinch) {
  pinch_ = pinch_ ? Pinch{pinch_->from, pinch.to, pinch_->factor * pinch.factor} : pinch;
}

std::optional<Pinch> Input::take_pinch(const Rect& rect) {
  const Rect& place = pinch_grabs_.emplace_back(zoom.to_screen(rect));
  if (!pinch_ || !place.contains(pinch_->from)) return std::nullopt;
  const Pinch own{zoom.from_screen(pinch_->from), zoom.from_screen(pinch_->to), pinch_->factor};
  pinch_.reset();
  return own;
}

bool Input::grabs_pinch(Point point) const {
  return std::ranges::any_of(pinch_grabs_, [&](const Rect& rect) { return rect.contains(point); });
}

}  // namespace dikkat
