// The vectors that an encoder has for words and sentences.
#pragma once

#include "models/encoders/loaded_text.hpp"

namespace dikkat {

class Meanings {
 public:
  explicit Meanings(const LoadedText& model) : model_(model) {}

  // `texts` are the a, b and c of an analogy, a word to find neighbours for, and any others. With a `target` of 1 the
  // analogy is between vectors of length 1.
  void look_up(const Question& question, DataFile& answer);
  Task follow_word(Question question, DataFile& answer) const;
  Task sum_up(Question question, DataFile& answer);

 private:
  // Without those that the tokenizer puts round every text.
  std::vector<int> pieces_of(std::string_view word) const;
  std::vector<int> nearest_tokens(const Matrix& vector);

  const LoadedText& model_;
  Matrix lengths_;                        // of the table's rows, once they are needed
  std::map<std::string, Matrix> summed_;  // by text, so that a new document does not cost the others again
};

}  // namespace dikkat
