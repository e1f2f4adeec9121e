#include "ui/stage/wires.hpp"

#include <algorithm>

#include "ui/motion.hpp"

namespace dikkat {
namespace {

using Course = std::array<Point, 17>;

// An S between the two sides that face each other. `axis` is 0 for across, and 1 for down.
Course course_between(const Rect& from, const Rect& to, int axis) {
  const int aside = 1 - axis;
  const bool onward = to.center()[axis] > from.center()[axis];
  const Range shared{std::max(from.min[aside], to.min[aside]), std::min(from.max[aside], to.max[aside])};
  const auto port = [&](const Rect& rect, const Rect& other, bool far_side) {
    const float margin = std::min(34.0F, rect.size()[aside] / 2);
    Point point;
    point[axis] = far_side ? rect.max[axis] : rect.min[axis];
    point[aside] = shared.high - shared.low > 30
                       ? (shared.low + shared.high) / 2
                       : within(other.center()[aside], rect.min[aside] + margin, rect.max[aside] - margin);
    return point;
  };
  const Point start = port(from, to, onward);
  const Point end = port(to, from, !onward);
  Point head;
  head[axis] = onward ? 9 : -9;
  Course course;
  for (int i = 0; i + 1 < count_of(course); ++i) {
    const float along = share(i, count_of(course) - 2);
    course[i][axis] = part_way(start[axis], end[axis] - head[axis], along);
    course[i][aside] = part_way(start[aside], end[aside], along * along * (3 - 2 * along));
  }
  course.back() = end;
  return course;
}

Point along_course(const Course& course, float progress) {
  const float position = progress * real(course.size() - 1);
  const int before = item_at(position, count_of(course) - 1);
  return part_way(course[before], course[before + 1], position - real(before));
}

}  // namespace

std::vector<float> depths_of(const Staging& staging) {
  std::vector<float> depths(staging.nodes.size());
  for (std::size_t round = 0; round < staging.nodes.size(); ++round) {
    for (const auto& [from, to] : staging.wires) depths[to] = std::max(depths[to], depths[from] + 1);
  }
  const float deepest = staging.wires.empty() ? 1 : std::ranges::max(depths);
  for (float& depth : depths) depth /= deepest;
  return depths;
}

void draw_wires(Ui& ui, const Staging& staging, const Arrangement& arrangement) {
  const std::optional<float> moment = ui.memory.of<Motions>().flow.progress();
  const std::vector<float> depths = depths_of(staging);
  for (const auto& [from, to] : staging.wires) {
    const Rect& start = arrangement.boxes[from].rect;
    const Rect& end = arrangement.boxes[to].rect;
    const bool apart_across = start.max.x <= end.min.x || end.max.x <= start.min.x;
    const bool across = apart_across && (staging.on_grid || start.min.y == end.min.y);
    const Course course = course_between(start, end, across ? 0 : 1);
    const Group& source = staging.nodes[from].figures;
    const Role role = source.empty() ? Role::kPlain : source.front()->role;
    const Color color = role == Role::kPlain ? ui.theme.field_border : ui.theme.of(role);
    const std::span<const Point> shaft = std::span(course).first(course.size() - 1);
    ui.paint.polyline(shaft, faded(color, 0.14F), 10);
    ui.paint.polyline(shaft, color, 2.2F);
    ui.paint.arrow(shaft.back(), course.back(), color, 2.2F);
    for (int bead = 0; moment && bead < 3; ++bead) {
      const float progress = (*moment - depths[from]) / (depths[to] - depths[from]) * 1.6F - 0.3F * real(bead);
      if (progress > 0 && progress < 1)
        ui.paint.dot(along_course(course, progress), 5 - real(bead), role == Role::kPlain ? ui.theme.accent : color);
    }
  }
}

}  // namespace dikkat
