#include "labs/depth/typed_points.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "files/table.hpp"
#include "text/limits.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// Nothing for 1,234, whose comma only the rest of the table can explain.
std::optional<float> plain_number(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  const std::optional<double> number = parse_number(cell);
  if (!number || std::abs(*number) > limit::kNumber || (comma != std::string_view::npos && cell.size() == comma + 4))
    return std::nullopt;
  return static_cast<float>(*number);
}

// x, y and a class; or a word, x and y.
std::optional<TypedPoint> point_of(Words cells) {
  if (cells.size() != 3) return std::nullopt;
  for (std::string& cell : cells) {
    cell = std::string(trimmed(cell));
    if (cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"')) cell = cell.substr(1, cell.size() - 2);
  }
  if (is_name(cells[0])) std::ranges::rotate(cells, cells.begin() + 1);
  const std::optional<float> x = plain_number(cells[0]);
  const std::optional<float> y = plain_number(cells[1]);
  const std::optional<float> kind = plain_number(cells[2]);
  if (!x || !y || (!kind && !is_name(cells[2]))) return std::nullopt;
  return TypedPoint{*x, *y, kind ? ClassName{*kind} : ClassName{0, cells[2]}};
}

std::optional<TypedPoint> point_in(const std::string& line) {
  const std::string commas = replaced(line, "，", ",");
  for (const Words& cells : {split(line, '\t'), split(line, ';'), split(commas, ','), split_at_spaces(line),
                             split_at_spaces(replaced(commas, ",", " "))}) {
    if (std::optional<TypedPoint> point = point_of(cells)) return point;
  }
  return std::nullopt;
}

std::set<ClassName> kinds_among(const std::vector<TypedPoint>& points) {
  std::set<ClassName> kinds;
  for (const TypedPoint& point : points) kinds.insert(point.kind);
  return kinds;
}

// Empty unless each line is a point, but for a header without digits.
std::vector<TypedPoint> points_by_line(const Words& lines) {
  std::vector<TypedPoint> points;
  for (const std::string& line : lines) {
    const std::optional<TypedPoint> point = point_in(line);
    if (point) points.push_back(*point);
    if (!point && (&line != lines.data() || line.find_first_of("0123456789") != std::string::npos)) return {};
  }
  return points;
}

Table table_of(const Words& lines) {
  const auto read = [&](std::optional<bool> header) {
    Report report;
    return read_table(join(lines, "\n"), "points", {.header = header, .total = false}, report);
  };
  Table table = read(std::nullopt);
  // "cat,1,2" looks like a header that counts the columns. It is a point if its word is one of the classes.
  const auto first = std::ranges::find_if(lines, [](const std::string& line) { return point_in(line).has_value(); });
  const TypedPoint point = first == lines.end() ? TypedPoint() : point_in(*first).value_or(TypedPoint());
  const bool is_left_out = std::ranges::count(table.labels, point.kind.word) > 0 &&
                           (table.labels[0] != point.kind.word || table.numbers(0, 0) != point.x);
  return is_left_out && counts_up({exact_text(point.x), exact_text(point.y)}) ? read(false) : table;
}

std::vector<TypedPoint> points_of_table(const Words& lines) {
  const Table table = table_of(lines);
  const Matrix& numbers = table.numbers;
  const bool named = numbers.columns() == 2 && !table.labels.empty();
  if (!named && numbers.columns() != 3)
    throw Refusal("points", "point-columns", {{"got", std::to_string(numbers.columns())}});
  std::vector<TypedPoint> points;
  points.reserve(numbers.rows());
  for (int i = 0; i < numbers.rows(); ++i)
    points.push_back({numbers(i, 0), numbers(i, 1), named ? ClassName{0, table.labels[i]} : ClassName{numbers(i, 2)}});
  return points;
}

}  // namespace

TypedPoints read_points(const Words& lines) {
  if (lines.empty()) return {};
  TypedPoints typed{points_by_line(lines)};
  const std::size_t kinds_by_line = kinds_among(typed.points).size();
  // A third class may be a header that counts the columns.
  const auto counts_columns = [](const TypedPoint& first) {
    return first.kind.word.empty() && first.y == first.x + 1 && first.kind.number == first.x + 2;
  };
  if (typed.points.empty() || (kinds_by_line > 2 && counts_columns(typed.points.front())))
    typed = {.points = points_of_table(lines), .line_by_line = false};
  const std::set<ClassName> kinds = kinds_among(typed.points);
  if (kinds.size() > 2) throw Refusal("points", "point-classes", {{"got", std::to_string(kinds.size())}});
  const ClassName& first = *kinds.begin();
  if (kinds.size() == 2) {
    typed.classes = {first, *kinds.rbegin()};
  } else if (!first.word.empty()) {
    typed.classes = {first, {0, first.word + "2"}};
  } else {
    typed.classes[first.number > 0 ? 1 : 0] = first;
  }
  return typed;
}

std::string point_line(const TypedPoint& point) {
  const Words place{exact_text(point.x), exact_text(point.y)};
  if (point.kind.word.empty()) return join(place, " ") + " " + exact_text(point.kind.number);
  const std::string separator = point.kind.word.find(',') == std::string::npos ? ", " : "\t";
  return point.kind.word + separator + join(place, separator);
}

}  // namespace dikkat
