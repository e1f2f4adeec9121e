#pragma once

#include "format/json.hpp"
#include "ui/app.hpp"

namespace dikkat {

// {action, name, text, ...}. Throws a Refusal.
void act(App& app, const Json& request);

// {selected, corners}
std::string outline(App& app, const Json& request);

}  // namespace dikkat
