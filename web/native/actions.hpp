#pragma once

#include "format/json.hpp"
#include "ui/app.hpp"

namespace dikkat {

// {action, name, text, gesture, ...}. A gesture lasts until an action comes without it. Throws a Refusal.
void act(App& app, const Json& request);

// Nothing unless the work has taken long enough to show.
std::optional<int> percent_done(const Workspace& workspace);

// {selected, corners}
std::string outline(App& app, const Json& request);

}  // namespace dikkat
