// The translator's built-in sentence pairs. They are defaults, and so part of the scene format.
#pragma once

#include "text/unicode.hpp"

namespace dikkat {

struct WordPair {
  Words source;
  Words target;
  // For each target word, the source position that it translates; −1 for one that is not judged. Empty if unknown.
  std::vector<int> alignment;
};

// `task` is turkish, chinese, reverse or copy. The first pair is the task's example.
std::vector<WordPair> task_pairs(std::string_view task);

// The grammar's subjects, objects, verbs and adjectives. `language` is 0 for English, 1 for Turkish and 2 for Chinese.
Words grammar_words(int language);

}  // namespace dikkat
