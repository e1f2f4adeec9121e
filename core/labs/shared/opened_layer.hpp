// One layer of a published model, with the arithmetic of each result.
#pragma once

#include "library/question.hpp"
#include "scene/layout.hpp"
#include "scene/task.hpp"

namespace dikkat {

struct OpenedLayer {
  Question question;
  bool recorded = false;
  std::string weights =
      "weights";  // the trace's name for its attention weights, which give the other results their axes

  const char* excuse() const { return recorded ? "inspector.recorded" : "inspector.working"; }
};

// Adds every result, as far as they can be had, and gives the tensors that are already in the trace their arithmetic.
Task add_opened_layer(Trace& trace, OpenedLayer layer);

// A picture is the first columns of the first of these results that is there, and so has the same arithmetic.
void explain_picture(Trace& trace, const std::string& name, const Words& results);

// A panel with each of these results that is there, after its learned matrix if that has been asked for.
void add_results(Layout& layout, const std::string& name, const Words& results);

}  // namespace dikkat
