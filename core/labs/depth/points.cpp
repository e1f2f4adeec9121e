#include "labs/depth/points.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include "files/table.hpp"
#include "math/elementwise.hpp"
#include "math/random.hpp"
#include "math/statistics.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

constexpr int kPoints = 500;
constexpr int kTrainingPoints = 300;
constexpr int kFewestToSpare = 10;
constexpr float kLeastGap = 0.25F;

// `t` runs from 0 to 1 along the shape.
std::array<float, 2> place_in(const std::string& shape, float t, float side) {
  constexpr float kTurn = 2 * std::numbers::pi_v<float>;
  const auto polar = [](float radius, float turns) {
    return std::array{radius * std::cos(kTurn * turns), radius * std::sin(kTurn * turns)};
  };
  if (shape == "spirals") return polar(0.45F + 3 * t, 1.25F * t + side / 2);
  if (shape == "ring") return polar(3 - 2 * side, t);
  if (shape == "cross") return polar(2.2F, 0.125F + side / 4 + (t < 0.5F ? 0 : 0.5F));
  return polar(1.8F, 0.6F + side / 2);
}

PointSet built_in_points(const std::string& shape) {
  Random random(0);
  const Matrix noise = random.randn(kPoints, 2);
  const float spread = shape == "spirals" ? 0.08F : (shape == "ring" ? 0.25F : 0.55F);
  const Matrix all(kPoints, 3);
  for (int i = 0; i < kPoints; ++i) {
    all(i, 2) = static_cast<float>(i % 2);
    const auto place = place_in(shape, random.uniform(), all(i, 2));
    for (const int axis : {0, 1}) all(i, axis) = place[axis] + spread * noise(i, axis);
  }
  return {all, all.slice_rows(0, kTrainingPoints), all.slice_rows(kTrainingPoints, kPoints - kTrainingPoints)};
}

// Of two numbers or two words, the later is class 1.
std::vector<float> classes_of(const Table& table) {
  const bool named = table.numbers.columns() == 2 && !table.labels.empty();
  if (!named && table.numbers.columns() != 3)
    throw Refusal("points", "point-columns", {{"got", std::to_string(table.numbers.columns())}});
  std::vector<std::pair<float, std::string>> given;
  given.reserve(table.numbers.rows());
  for (int i = 0; i < table.numbers.rows(); ++i)
    given.emplace_back(named ? 0 : table.numbers(i, 2), named ? table.labels[i] : "");
  const std::set kinds(given.begin(), given.end());
  if (kinds.size() > 2) throw Refusal("points", "point-classes", {{"got", std::to_string(kinds.size())}});
  std::vector<float> classes;
  classes.reserve(given.size());
  for (const auto& one : given) classes.push_back((kinds.size() == 2 ? one == *kinds.rbegin() : one.first > 0) ? 1 : 0);
  return classes;
}

// Each axis is moved and stretched to fill the plane.
void bring_onto_plane(const Matrix& all) {
  for (const int axis : {0, 1}) {
    const Matrix values = all.slice_columns(axis, 1).clone();
    const auto [low, high] = std::ranges::minmax(values.flat());
    const float factor = high > low ? (2 * kPlaneReach - 1) / (high - low) : 0;
    for (int i = 0; i < all.rows(); ++i) all(i, axis) = (values(i, 0) - (low / 2 + high / 2)) * factor;
  }
}

PointSet own_points(const Words& lines) {
  if (lines.empty()) return {Matrix(0, 3), Matrix(0, 3), Matrix(0, 3)};
  Report report;
  const Table table = read_table(join(lines, "\n"), "points", {.total = false}, report);
  const std::vector<float> classes = classes_of(table);
  PointSet set{Matrix(count_of(classes), 3)};
  set.all.slice_columns(0, 2).copy_from(table.numbers.slice_columns(0, 2));
  set.rescaled = largest_magnitude(set.all) > kPlaneReach;
  if (set.rescaled) bring_onto_plane(set.all);
  std::array<std::vector<int>, 2> rows;  // for training, and held out
  for (int i = 0; i < set.all.rows(); ++i) {
    set.all(i, 2) = classes[i];
    rows[set.all.rows() >= kFewestToSpare && i % 5 == 4 ? 1 : 0].push_back(i);
  }
  set.training = gather_rows(set.all, rows[0]);
  set.held_out = rows[1].empty() ? set.training : gather_rows(set.all, rows[1]);
  return set;
}

}  // namespace

PointSet points_of(const Params& params) {
  return params.text("data") == "own" ? own_points(params.words("points")) : built_in_points(params.text("data"));
}

Words with_points_drawn(const Params& params, const Matrix& places) {
  const Matrix old = own_points(params.words("points")).all;
  std::vector<std::array<float, 3>> points;
  points.reserve(old.rows() + places.rows());
  for (int i = 0; i < old.rows(); ++i) points.push_back({old(i, 0), old(i, 1), old(i, 2)});
  for (int i = 0; i < places.rows(); ++i) {
    const auto rounded = [&](int axis) { return static_cast<float>(std::lround(places(i, axis) * 100)) / 100; };
    const auto is_near = [&](const auto& point) {
      return std::hypot(point[0] - places(i, 0), point[1] - places(i, 1)) < kLeastGap;
    };
    if (std::ranges::none_of(points, is_near))
      points.push_back({rounded(0), rounded(1), static_cast<float>(params.choice_index("brush"))});
  }
  if (count_of(points) == old.rows()) return params.words("points");
  Words lines;
  for (const auto& [x, y, side] : points) lines.push_back(exact_text(x) + " " + exact_text(y) + " " + exact_text(side));
  return lines;
}

}  // namespace dikkat
