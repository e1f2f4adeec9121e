#pragma once

#include "scene/params.hpp"

namespace dikkat {

// The embeddings lab's `Lab::follow`: its language, plotted words and names of axes go with the words they were for.
void follow_words(Params& next, const Params& before);

}  // namespace dikkat
