// The embeddings lab's words and corpus in each language. They are defaults, and so part of the scene format.
#pragma once

#include "labs/shared/inputs.hpp"

namespace dikkat {

struct EmbeddingExample {
  Words tokens;  // those with a vector in `placed_words`
  Words analogy;
  Words people;
  Words corpus;  // made up for the purpose
};

// In the order of the `language` parameter: Turkish, English, Chinese.
const std::vector<EmbeddingExample>& embedding_examples();

// On the axes royal, feminine, furniture and food.
Lexicon placed_words();

}  // namespace dikkat
