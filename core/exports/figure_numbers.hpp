#pragma once

#include "ui/shown_layout.hpp"

namespace dikkat {

// All the numbers of a figure that has any: its tensor, or where it draws rows of several, those rows with their
// labels.
Tensor figure_numbers(const Trace& trace, const Figure& figure, const Messages& text);

}  // namespace dikkat
