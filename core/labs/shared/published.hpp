// What the labs on published models have in common.
#pragma once

#include "library/model_library.hpp"
#include "scene/layout.hpp"

namespace dikkat {

// `model`: a name on the hub.
Parameter model_parameter(Words offered);
// A text that a tokenizer reads, byte for byte.
Parameter verbatim_text(std::string name, std::string fallback);
// Throws a Refusal for one of more than `most` characters.
void check_length(const Params& params, const std::string& name, int most);

// A published list of whole numbers, with a label for each.
Tensor& add_ids(Trace& trace, std::string name, const std::vector<int>& ids, Words labels);

// Marks the trace as lacking its results. If that is for want of the model, its download is offered.
void go_without(Trace& trace, const Refusal& why, const Order& order);

// The panel "model": whether the ordered models are here, and the ways to get them, open them and delete them.
Panel& add_shelf(Layout& layout, const Order& order);

}  // namespace dikkat
