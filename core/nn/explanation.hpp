// From an operation's record to what a trace says of its result.
#pragma once

#include "nn/operation.hpp"
#include "scene/trace.hpp"

namespace dikkat {

Expr activated(Activation activation, Expr x);

// Gives the tensor the operation's rule, and the axes, topic and colours that follow from its kind and its inputs.
// Those are in the trace under the names that the operation has for them. For a pass over one sentence.
Tensor& explain_as(Tensor& tensor, const Operation& operation, const Trace& trace);

}  // namespace dikkat
