// The learner's `pairs`, from lines of text to words.
#pragma once

#include "labs/translator/tasks.hpp"
#include "scene/params.hpp"
#include "text/corpus.hpp"

namespace dikkat {

// The two sides of each line that is not blank, as they are written.
struct PairTexts {
  Words sources;
  Words targets;
  std::vector<int> lines;  // where each is in `pairs`
  bool numbered = false;   // columns of sentence numbers were left out
};

// A line splits at a tab or an arrow. One that does not has empty sides.
PairTexts split_pairs(const Words& lines);

// `target_language`, or what the targets' letters suggest.
std::string language_of_targets(const Params& params, const Words& targets);

// Throws a Refusal that names a bad line.
std::vector<WordPair> pair_words(const Params& params, const PairTexts& texts);

}  // namespace dikkat
