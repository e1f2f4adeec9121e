// What the files of the gpt lab share.
#pragma once

#include "library/decoder_shape.hpp"
#include "scene/layout.hpp"

namespace dikkat {

// For a trace that has its results.
StreamFigure stream_figure(const Trace& trace, int query);
// The likeliest next tokens.
BarsFigure candidate_bars(const Trace& trace, std::vector<Series> series);

}  // namespace dikkat
