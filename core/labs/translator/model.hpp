// What the Transformer and the RNN have in common: named weights in one row, and two ways to run.
#pragma once

#include <map>

#include "labs/translator/dataset.hpp"
#include "math/tape.hpp"

namespace dikkat {

class Model {
 public:
  struct Slot {
    std::string name;
    int offset = 0;
    int rows = 0;
    int columns = 0;
    float spread = 0;  // of its random start
    float start = 0;   // where `spread` is 0
  };

  virtual ~Model() = default;

  int size() const { return size_; }
  const std::vector<Slot>& slots() const { return slots_; }
  // 1 × size, drawn slot by slot after torch.manual_seed(seed).
  Matrix initial_weights(std::uint64_t seed) const;
  // One slot of the row of all weights. Empty if the model has none of this name.
  Variable weight(const Variable& all, const std::string& name) const;

  // (sentences × target length) × target words, by teacher forcing.
  virtual Variable logits(Tape& tape, const Variable& weights, const Batch& batch) const = 0;
  // Greedily, a word at a time, from the sources alone. A result ends before <eos>, or after `longest` words.
  virtual std::vector<Sentence> translate(const Matrix& weights, const Batch& batch, int longest) const = 0;
  // About how many numbers `logits` leaves on a recording tape for each word of sentences this long.
  virtual int numbers_per_word(int length) const = 0;

 protected:
  void add_slot(std::string name, int rows, int columns, float spread, float start = 0);
  // <name>_w and <name>_b
  void add_linear(const std::string& name, int inputs, int outputs, bool biased = true);

 private:
  std::vector<Slot> slots_;
  std::map<std::string, int> slot_numbers_;
  int size_ = 0;
};

// `next_logits` takes each sentence's last word and its position, and gives sentences × target words.
std::vector<Sentence> decode_greedily(int sentences, int longest,
                                      const std::function<Matrix(const std::vector<int>&, int)>& next_logits);

// Room for any batch of the built-in tasks: 160 MB.
inline constexpr int kMostTapeNumbers = 40'000'000;

// The loss of a batch; its gradient is added to `weights.gradient`, unless that is empty.
// A batch that would leave more than `most_numbers` on the tape is taken a few sentences at a time.
float loss_and_gradient(const Model& model, const Variable& weights, const Batch& batch,
                        int most_numbers = kMostTapeNumbers);

}  // namespace dikkat
