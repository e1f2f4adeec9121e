// The lines of the parameter `points`, read and written.
#pragma once

#include <array>

#include "text/unicode.hpp"

namespace dikkat {

// A class as the learner wrote it: a number, or else a word.
struct ClassName {
  float number = 0;
  std::string word;

  auto operator<=>(const ClassName&) const = default;
};

struct TypedPoint {
  float x = 0;
  float y = 0;
  ClassName kind;
};

struct TypedPoints {
  std::vector<TypedPoint> points;
  std::array<ClassName, 2> classes{{{0}, {1}}};  // of two numbers or two words, the later is class 1
  bool line_by_line = true;                      // false if they could be read only as a whole table
};

// Each line may separate its x, y and class in its own way. Throws a Refusal that names the cause.
TypedPoints read_points(const Words& lines);
std::string point_line(const TypedPoint& point);

}  // namespace dikkat
