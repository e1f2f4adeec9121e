#pragma once

#include "labs/lanes/view/spec.hpp"

namespace dikkat {

// The gpt lab's picture, with whatever the trace has.
void add_gpt_picture(Layout& layout, Panel& panel);

// The button that returns to the prompt and the model of `example`, and drops every change to the run.
void add_way_back(Panel& panel, const Params& example);

// Fills in the model, from what labs/gpt/results.hpp has traced. The spec's one group must have its tokens.
void describe_decoder(LanesSpec& spec, const Layout& layout);

}  // namespace dikkat
