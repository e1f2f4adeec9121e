// Lengths are CSS pixels, measured from the top left of the viewport.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

namespace dikkat {

using Point = ImVec2;
using Rect = ImRect;

inline Rect box(Point origin, float width, float height) { return {origin, origin + Point(width, height)}; }
inline Rect box(float x, float y, float width, float height) { return box({x, y}, width, height); }
inline Rect around(Point middle, float reach) { return {middle - Point(reach, reach), middle + Point(reach, reach)}; }
inline Rect inset(const Rect& rect, float x, float y) { return {rect.Min + Point(x, y), rect.Max - Point(x, y)}; }
inline Rect inset(const Rect& rect, float by) { return inset(rect, by, by); }
inline float distance(Point a, Point b) { return ImSqrt(ImLengthSqr(a - b)); }

// Cuts a strip off one side of `rect` and returns it.
inline Rect cut_left(Rect& rect, float width) {
  rect.Min.x += width;
  return {rect.Min.x - width, rect.Min.y, rect.Min.x, rect.Max.y};
}
inline Rect cut_right(Rect& rect, float width) {
  rect.Max.x -= width;
  return {rect.Max.x, rect.Min.y, rect.Max.x + width, rect.Max.y};
}

// A count as a length.
template <class Count>
float real(Count count) {
  return static_cast<float>(count);
}

// The item under a position measured in items, kept within [0, count).
inline int item_at(float position, int count) { return static_cast<int>(ImClamp(position, 0.0F, real(count - 1))); }

}  // namespace dikkat
