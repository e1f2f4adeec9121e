// Which parameters get a control, where, and with what hint. The canvas and the HTML view both go by this.
#pragma once

#include "ui/shown_layout.hpp"

namespace dikkat {

bool has_control(const Params& params, const Parameter& parameter);
// The controls that the view keeps and that no panel of the layout holds.
std::vector<const Parameter*> sidebar_controls(const Params& params, const Params& view, const Layout* layout);
std::string control_hint(const Params& params, const Parameter& parameter, const Messages& text);

}  // namespace dikkat
