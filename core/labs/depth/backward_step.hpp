// One step of learning for the last neuron, number by number.
#pragma once

#include "labs/depth/network.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// Records the pass over `batch`, in training mode. Then adds what the step does to the last neuron: `chance`, `error`,
// and for each of `neuron_w` and `neuron_b` its _gradient, _velocity, _new_velocity and _next.
void trace_backward_step(Trace& trace, const std::shared_ptr<const DeepNetwork>& network, DeepKind kind,
                         const Learner& learner, const Learner::Lesson& lesson, const Matrix& batch);

}  // namespace dikkat
