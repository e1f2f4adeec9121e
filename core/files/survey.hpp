// What the start of a text shows of the whole, before any reader is chosen.
#pragma once

#include <string_view>

namespace dikkat {

struct Survey {
  double lines = 0;  // in the whole file, estimated; blank ones do not count
  bool json_object = false;
  bool has_numbers = false;
  bool numeric = false;       // rows of numbers, and not sentences
  bool code = false;          // holds a matrix in brackets or in LaTeX
  bool pairs = false;         // most lines have two sides
  bool word_vectors = false;  // a word and its numbers, between spaces or tabs
  bool bare_vectors = false;  // only numbers, between tabs
  bool declared = false;      // word vectors under word2vec's line of counts
};

// `start` has lines that end in LF, and is the share `seen` of the file.
Survey survey_text(std::string_view start, double seen);

}  // namespace dikkat
