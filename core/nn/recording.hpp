// A pass over one sentence, as tensors of a trace.
#pragma once

#include "nn/pass.hpp"
#include "scene/task.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// The trace keeps these, to run a block again later. So they own all that they use, and none of it may change.
struct Recording {
  Weights weights;
  std::function<Task(Pass&)> model;
  Hook hook;           // optional
  std::string prefix;  // of the results' names; weights keep theirs, and are shared between recordings
  // Says what only the lab knows of a result, such as its title and its words. Later results inherit the axes.
  std::function<void(const Operation&, Tensor&)> describe;
};

// Lists every result, unpublished. Unless the hook keeps more, only each block's output is stored, and a block is run
// again when one of its results is first asked for.
Task record_pass(Trace& trace, Recording recording);

}  // namespace dikkat
