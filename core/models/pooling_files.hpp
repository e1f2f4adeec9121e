// Reads the files in which sentence-transformers says how a model makes the vector of a whole text.
#pragma once

#include <map>

#include "library/pooling.hpp"

namespace dikkat {

// `files` holds the text of those of `pooling_files` that the model has. Throws a Refusal that names a setting or a
// module that Dikkat cannot follow.
Pooling read_pooling(const std::map<std::string, std::string>& files);

}  // namespace dikkat
