// What a teacher needs to know to share a scene with only some of its parts.
#pragma once

#include "format/json.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

// {around, controls, panels: [{figures}]}: every part that `show` can keep, whether or not it applies at the moment.
// With `unsolved`, the parameters of the step if the scene on screen solves it.
Json sharing_outline(const Workspace& workspace, const Messages& text);

// What would not work in `shared`, which is the workspace's scene with another view.
Words cautions(const Workspace& workspace, const Scene& shared, const Messages& text);

// The entries of the view's `show` that name nothing in this lab.
Words unknown_parts(const Trace& trace, const Params& view);

}  // namespace dikkat
