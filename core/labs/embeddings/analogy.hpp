// The question that the embeddings lab asks: which word is a − b + c?
#pragma once

#include "scene/memo.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// a, b and c, whether `analogy` lists them or is written as "a − b + c". Throws a Refusal unless there are three.
Words analogy_words(const Params& params);

// The position of a word as it is typed, or else of one that differs from it only in case.
std::optional<int> find_word(const Words& vocabulary, const std::string& word, const Params& params);

// Each is 1 × width. With `unit_analogy`, they are first scaled to length 1.
Matrix analogy_result(const Params& params, const Matrix& a, const Matrix& b, const Matrix& c);

// Adds "analogy_vector", "analogy_scores" and "answer", for three rows of "vectors".
void add_analogy(Trace& trace, Memo& memo, const std::vector<int>& abc);

}  // namespace dikkat
