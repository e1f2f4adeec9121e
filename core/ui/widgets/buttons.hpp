#pragma once

#include "ui/draw/icons.hpp"
#include "ui/ui.hpp"

namespace dikkat {

inline constexpr float kControlHeight = 34;
inline constexpr float kControlRadius = 8;

enum class Look { kOutlined, kPrimary, kSoft, kQuiet };

struct Button {
  std::string name;
  std::string part;
  std::string label;
  Icon icon = Icon::kNone;
  Icon trailing = Icon::kNone;
  Look look = Look::kOutlined;
  bool enabled = true;
  std::string tip;  // says what an icon alone does

  float width() const;
};

bool button(Ui& ui, const Rect& rect, const Button& button);

struct Option {
  std::string part;  // for `locate`
  std::string label;
  bool selected = false;
};

// A row of options, or several where one is too narrow. Moves `cursor` down, and returns the option that was chosen.
std::optional<int> segmented(Ui& ui, const std::string& name, Point& cursor, float width,
                             std::span<const Option> options);

// Options that each take the room they need. Otherwise as `segmented`.
std::optional<int> chips(Ui& ui, const std::string& name, Point& cursor, float width, std::span<const Option> options,
                         Font font);

// A switch at the right of `rect`. True if it was flipped.
bool toggle(Ui& ui, const std::string& name, const Rect& rect, bool on);

// A small note that floats under what it is about.
void tooltip(Ui& ui, const Rect& about, const std::string& text, Color fill, Color ink);

}  // namespace dikkat
