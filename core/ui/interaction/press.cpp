#include "ui/interaction/press.hpp"

#include <cmath>

namespace dikkat {
namespace {

constexpr float kClickReach = 3;
constexpr float kTapReach = 8;
// A browser starts to scroll within 8 to 15 pixels. Waiting longer than any lets it choose first.
constexpr float kScrollReach = 16;

}  // namespace

void Press::move(Point offset, bool touch, bool grabbed) {
  const float away = distance(offset, {});
  if (kind_ == Kind::kDrag || kind_ == Kind::kScroll || away <= (touch ? kTapReach : kClickReach)) return;
  sideways_ = std::abs(offset.x) > std::abs(offset.y);
  if (!touch || grabbed) {
    kind_ = Kind::kDrag;
  } else if (away <= kScrollReach) {
    kind_ = Kind::kUndecided;
  } else {
    kind_ = sideways_ ? Kind::kDrag : Kind::kScroll;
  }
}

}  // namespace dikkat
