#pragma once

#include "scene/layout.hpp"

namespace dikkat {

// The pass that was recorded under `prefix`, with one of its layers, counted from 0. No lanes if there is no sentence.
FlowFigure translator_flow(const Trace& trace, const std::string& prefix, int layer);

}  // namespace dikkat
