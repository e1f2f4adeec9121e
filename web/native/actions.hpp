#pragma once

#include "format/json.hpp"
#include "ui/app.hpp"

namespace dikkat {

// {action, name, text, ...}. Throws a Refusal.
void act(App& app, const Json& request);

// {selected, corners} for the page, or {parts: true} for what can be kept in an embed.
std::string outline(App& app, const Json& request);

}  // namespace dikkat
