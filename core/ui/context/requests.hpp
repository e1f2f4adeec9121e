#pragma once

#include <optional>

#include "scene/lab.hpp"
#include "ui/draw/geometry.hpp"

namespace dikkat {

// What widgets ask of the App during one pass. It is done when the pass is over, since the page is half drawn until
// then.
struct Requests {
  const Lab* lab_to_open = nullptr;
  bool from_menu = false;  // it was picked from the list, and not reached by the map or a lesson
  std::string step_there;  // the id of a step of its guide
  bool map_to_open = false;
  bool first_hour_to_open = false;
  bool door_to_open = false;
  bool takes_way_back = false;
  std::string homework_action;  // one of `Card::actions`
  std::optional<int> step_to_open;
  std::optional<Rect> to_reveal;
  bool top_to_show = false;
  bool shows_flow = false;  // a result has just been made, and should be seen to come from its sources
  bool another_pass = false;
};

}  // namespace dikkat
