// The page as structure rather than pixels, for the HTML view. It is made from the same layout as the canvas.
#pragma once

#include "format/json.hpp"
#include "ui/shown_layout.hpp"
#include "workspace/asked_value.hpp"
#include "workspace/playback.hpp"

namespace dikkat {

struct Outliner {
  const Workspace& workspace;
  std::string language;
  Messages text;
  Json corners;         // by table key: the first row and column to give of a large table
  std::string playing;  // the parameter's name
  AskedValue asked = asked_value(workspace);

  Json page(const std::optional<Cell>& selected) const;

  Json control(const Parameter& parameter) const;
  Json figure(const Figure& figure, const std::string& key) const;
  Json cell(const Cell& cell) const;
  Json explanation(const Cell& cell) const;
  Json guide() const;
};

// [tensor, plane, row, column]
Json cell_to_json(const Cell& cell);
// Nothing if the trace has no such cell.
std::optional<Cell> cell_from_json(const Json& json, const Trace* trace);

// {name: value, ...} from pairs. Building objects this way compiles to far less than nested initialiser lists.
Json object(std::initializer_list<std::pair<const char*, Json>> fields);

}  // namespace dikkat
