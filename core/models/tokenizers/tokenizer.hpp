// A published tokenizer, from its tokenizer.json. It gives the ids that Hugging Face's library gives.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace dikkat {

class Tokenizer {
 public:
  // Throws a Refusal for a file that is damaged, or that has a stage which is not supported.
  explicit Tokenizer(std::string_view json);

  // With the special tokens that it puts round a text, and neither padded nor cut short.
  std::vector<int> encode(std::string_view text) const;
  // What a token stands for, which may be part of a character. Empty for an id that has no token.
  std::string bytes_of(int id) const;
  // The way back, for a token as tokenizer.json spells it. −1 if there is none.
  int id_of(const std::string& token) const;

  const std::string& kind() const;  // BPE, Unigram or WordPiece
  int size() const;                 // one more than the largest id
  int unknown() const;              // −1 if it has no such token

 private:
  struct Stages;
  std::shared_ptr<const Stages> stages_;
};

}  // namespace dikkat
