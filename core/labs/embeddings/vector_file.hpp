// Real word vectors. A file has too many to show, so the lab looks at those that a question brings up.
#pragma once

#include "scene/lab.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// Throws a Refusal if `word_labels` does not go with `word_vectors`.
void check_vector_file(const Params& params);

// Adds "vectors": the words that the scene names, and those nearest to its analogy and its `word` in the whole file.
// If it cannot, it adds a notice that says why.
void add_file_vectors(Trace& trace, Memo& memo);

// `source` and `language` for a scene that has a file.
std::optional<Value> source_for_file(const Params& params);
std::optional<Value> language_of_file(const Params& params);

}  // namespace dikkat
