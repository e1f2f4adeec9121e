// Byte-pair encoding. It starts from the 256 bytes, and each merge makes a token of the commonest pair of neighbours.
#pragma once

#include <map>

#include "text/unicode.hpp"

namespace dikkat {

class Bpe {
 public:
  static constexpr int kBytes = 256;
  using Ids = std::vector<int>;
  struct Pair {
    int left = 0;
    int right = 0;
    int count = 0;
  };

  explicit Bpe(const Words& lines);

  // Makes one more merge. False if no pair occurs twice.
  bool learn();
  // Merge i makes the token kBytes + i.
  const std::vector<Pair>& merges() const { return merges_; }
  const std::string& bytes_of(int id) const { return pieces_[id]; }

  // Both use only the first `merges` merges. The commonest pair comes first, and of equals the one that is met first.
  Ids encode(std::string_view text, int merges) const;
  std::vector<Pair> pairs(int merges) const;

 private:
  struct Word {
    std::string bytes;
    int count = 0;
    Ids ids;  // after every merge so far
  };

  Ids encode_word(std::string_view word, int merges) const;
  static std::vector<Pair> count_pairs(const std::vector<Word>& words);

  std::vector<Word> words_;
  Words pieces_;
  std::vector<Pair> merges_;
  std::map<std::pair<int, int>, int> ranks_;
};

}  // namespace dikkat
