// Where things have been drawn in this pass, on the screen. What floats over the page keeps clear of them.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/draw/geometry.hpp"

namespace dikkat {

class Figure;

struct DrawnRects {
  struct OfFigure {
    const Figure* figure = nullptr;
    Rect whole;
    std::optional<Rect> selection;  // the pinned cell, if the figure has a place for it
  };

  std::vector<OfFigure> figures;
  std::vector<std::pair<std::string, Rect>> controls;
  std::vector<Rect> sources;          // of the selection
  std::vector<Rect> covers;           // what stays put while the page scrolls under it
  std::optional<Rect> watched_panel;  // the effect, if it is a whole panel
  std::optional<Rect> selection;      // within the figure that is being drawn
  bool ringed = false;                // what the guide points at has been marked
  std::vector<std::string> picked;    // the path of a selected part that is no cell, such as a line of the picture

  void note_control(const std::string& name, const Rect& rect) { controls.emplace_back(name, rect); }
  void note_figure(const Figure& figure, const Rect& whole) {
    figures.push_back({&figure, whole, std::exchange(selection, std::nullopt)});
  }
};

}  // namespace dikkat
