// Sentence pairs as word numbers, split into those trained on and those held out.
#pragma once

#include "scene/params.hpp"
#include "text/corpus.hpp"
#include "text/language.hpp"

namespace dikkat {

using Sentence = std::vector<int>;

struct Pair {
  Sentence source;
  Sentence target;  // without <bos> or <eos>
  std::vector<int> alignment;
};

// The first two target words are <bos> and <eos>.
inline constexpr int kBegin = 0;
inline constexpr int kEnd = 1;
inline constexpr int kLongestSentence = 32;
// With fewer held-out pairs than this, a percentage of them says little.
inline constexpr int kFewHeldOut = 20;

struct Dataset {
  WordRules source_rules;
  Vocabulary source_words;
  Words target_words;
  std::vector<Pair> training;
  std::vector<Pair> held_out;  // no source here is ever trained on
  int longest_target = 0;
  int longest_sentence = 0;
  bool numbered = false;  // the learner's pairs came with sentence numbers
  std::optional<Misreading> misread_source;

  // A typed sentence, split as the sources are.
  Words words_of_source(std::string_view text) const;
  Words source_text(const Sentence& sentence) const;
  Words target_text(const Sentence& sentence) const;
};

// The learner's `pairs` if there are any, else the task's. Throws a Refusal that names a bad line.
Dataset read_dataset(const Params& params);

// Sentences padded to one length.
struct Batch {
  explicit Batch(const std::vector<const Pair*>& pairs);

  // Some of its sentences, padded as they are here.
  Batch part(int first, int count) const;
  int words_to_predict() const;

  int size = 0;
  int source_length = 0;
  int target_length = 0;  // with <bos> or <eos>
  std::vector<int> source;
  std::vector<int> source_lengths;
  std::vector<int> inputs;  // <bos> and the target
  std::vector<int> input_lengths;
  std::vector<int> targets;  // the target and <eos>; padding is kIgnored
};

}  // namespace dikkat
