// What the files of the gpt lab share.
#pragma once

#include "library/decoder_shape.hpp"
#include "library/question.hpp"
#include "scene/layout.hpp"
#include "scene/task.hpp"

namespace dikkat {

// Adds every result of the layer that `question` names, as far as they can be had, and gives the tensors that are
// already in the trace their arithmetic.
Task add_opened_layer(Trace& trace, Question question, bool recorded);

// For a trace that has its results.
StreamFigure stream_figure(const Trace& trace, int query);
// The likeliest next tokens.
BarsFigure candidate_bars(const Trace& trace, std::vector<Series> series);

}  // namespace dikkat
