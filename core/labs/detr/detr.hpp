// What the files of the detr lab share.
#pragma once

#include "library/model_library.hpp"
#include "scene/layout.hpp"

namespace dikkat {

// A link says so too, though it has no picture.
inline bool is_own(const Params& params) { return params.text("sample") == "own"; }

// Of the query `query_number`, or in the encoder of the place `place_number`, for each part: <part>_weights, the mean
// of the heads; <part>_heads; and <part>_by_layer. <part>_means has every row. A recording may lack any of them.
Task add_gazes(Trace& trace, Question question);

// The BatchNorm that `norm` names.
void add_batchnorm(Trace& trace, const DataFile& pass);

// These are for a trace that has its results.
FlowFigure detr_flow(const Trace& trace);
// The picture with the chosen layer's boxes: those that pass the threshold, or all.
PictureFigure boxes_figure(const Trace& trace, bool all = false);
// The picture, lit by a row of the tensor if the trace has it.
PictureFigure lit_figure(const Trace& trace, const std::string& tensor, int row = 0);
// Of a query after a layer, both from 0.
PictureFigure::Box box_of(const Trace& trace, int layer, int query);
Message class_label(const Trace& trace, int layer, int query);
// From 0.
int shown_layer(const Trace& trace);

}  // namespace dikkat
