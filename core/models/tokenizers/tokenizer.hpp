// A published tokenizer, from its tokenizer.json. It gives the ids that Hugging Face's library gives.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace dikkat {

class Tokenizer {
 public:
  // Throws a Refusal for a file that is damaged, or that has a component which is not supported.
  explicit Tokenizer(std::string_view json);

  // The ids, with special tokens such as [CLS] and [SEP], and without padding or truncation.
  std::vector<int> encode(std::string_view text) const;
  // What a token stands for, which may be part of a character. Empty for an id that has no token.
  std::string bytes_of(int id) const;
  // The id of a token as tokenizer.json spells it. −1 if there is none.
  int id_of(const std::string& token) const;

  int mask() const;     // the token that stands for a gap; −1 if it has none
  int size() const;     // one more than the largest id
  int unknown() const;  // −1 if it has no such token

 private:
  struct Pipeline;
  std::shared_ptr<const Pipeline> pipeline_;
};

}  // namespace dikkat
