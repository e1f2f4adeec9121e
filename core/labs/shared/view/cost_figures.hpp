#pragma once

#include "ui/figures/layout.hpp"

namespace dikkat {

// The tables "cost-table" and "size-table", of what labs/shared/costs.hpp has traced.
void add_cost_figures(Panel& panel);

}  // namespace dikkat
