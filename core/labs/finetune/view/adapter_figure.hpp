// W beside the product that is added to it, as colours at one cell size, so that A and B are seen to be thin.
#pragma once

#include "ui/figures/figure.hpp"

namespace dikkat {

std::unique_ptr<Figure> make_adapter_figure();

}  // namespace dikkat
