// RoPE's settings in a config, with the scalings by which a model is stretched to longer texts.
#pragma once

#include "math/rotation.hpp"
#include "models/config.hpp"

namespace dikkat {

// transformers 5 writes the settings under rope_parameters. Earlier releases wrote a scaling under rope_scaling, and
// the rest beside the model's sizes.
Config rope_settings(const Config& config);

// `plain` with the config's scaling. Throws a Refusal for a kind of scaling that is not supported.
Rotation with_scaling(Rotation plain, const Config& config, int positions);

}  // namespace dikkat
