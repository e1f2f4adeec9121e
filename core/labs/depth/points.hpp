// Points on a plane, of two classes.
#pragma once

#include "scene/params.hpp"

namespace dikkat {

// Every point lies within this of 0, on both axes.
inline constexpr float kPlaneReach = 4;

struct PointSet {
  Matrix all;  // n × 3: x, y, and the class, 0 or 1
  Matrix training;
  Matrix held_out;        // the training points again, where there are too few to spare any
  bool rescaled = false;  // the learner's lay beyond the plane

  bool operator==(const PointSet&) const = default;
};

// Throws a Refusal if the learner's own cannot be read.
PointSet points_of(const Params& params);
// The lines of `points`, with more of the brush's class: n × 2. One that lies on an earlier point is left out.
Words with_points_drawn(const Params& params, const Matrix& places);

}  // namespace dikkat
