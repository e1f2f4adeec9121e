// One run through a network. A model is a function that calls these operations, and gives each result a name.
// The same function then serves training, decoding with a cache, and the inspector.
#pragma once

#include "nn/operation.hpp"
#include "nn/weights.hpp"

namespace dikkat {

struct Named : Variable {
  std::string name;
};

struct KeysAndValues {
  Named k;
  Named v;
};

// What decoding keeps from one pass to the next, so that each computes only its new words.
struct KvCache {
  int capacity = 0;  // words to a sentence
  struct Rows {
    Matrix stack;  // (sentences × capacity) × width
    int length = 0;
  };
  std::map<std::string, Rows> growing;
  std::map<std::string, KeysAndValues> fixed;

  // For one sentence: keeps its first `length` words, and makes room for `room`.
  void resize(int length, int room);
};

// How T5 departs from the usual scores. Neither has a gradient.
struct Scoring {
  bool scaled = true;
  Matrix bias;  // (heads × queries) × keys, added to the scores
};

enum class Fate { kDrop, kKeep };

// Sees each result, and says whether its record keeps it. It may also assign another matrix of the same shape to
// `result`, as switching a head off does, and the pass goes on with that. A pass with gradients refuses a replacement.
using Hook = std::function<Fate(const Operation& operation, Matrix& result)>;

struct Record {
  Operation operation;
  Matrix result;  // empty if it was dropped
};

using BlockOutputs = std::map<std::string, Named>;

struct PassOptions {
  bool gradients = false;
  Hook hook;  // without one, nothing is recorded
  KvCache* cache = nullptr;
  BlockOutputs known;  // these blocks are not run again
};

class Pass {
 public:
  explicit Pass(Weights weights, PassOptions options = {});

  // A part of the model that can be run again alone, from the outputs of the others.
  Named block(const std::string& name, const std::function<Named()>& body);

  // Sentences are stacked, so a result has sentences × words rows.
  Named constant(const std::string& name, Matrix values);
  // Rows [first, first + length) of a table from `sinusoidal_positions`, once for each sentence.
  Named sinusoid(const std::string& name, const Matrix& table, int sentences, int first, int length);
  Named embed(const std::string& name, const std::string& table, const std::vector<int>& words);
  // With the weights <layer>_w and <layer>_b. The layer is `name`, unless several results share one.
  Named linear(const std::string& name, const Named& x, const std::string& layer = {});
  Named add(const std::string& name, const Named& a, const Named& b);
  Named multiply(const std::string& name, const Named& a, const Named& b);
  Named blend(const std::string& name, const Named& a, const Named& b, const Named& share);
  Named activate(const std::string& name, const Named& x, Activation activation);
  // <name>_mean, <name>_spread and <name>_norm, with the weights <name>_gamma and <name>_beta.
  Named layer_norm(const std::string& name, const Named& x, float epsilon = kNormEpsilon);
  // The same over each column. Empty `statistics` are filled with the batch's, as in training. Others are used.
  Named batch_norm(const std::string& name, const Named& x, NormStatistics& statistics);
  // <name>_spread and <name>_norm, with the weight <name>_gamma.
  Named rms_norm(const std::string& name, const Named& x, float epsilon);
  Named rotate(const std::string& name, const Named& x, const Rotation& rotation);
  // <name>_scores, <name>_masked if anything is hidden, <name>_weights and <name>_context. With no name,
  // they are plain "scores" and so on. A bias is <name>_position_bias, and makes <name>_biased.
  Named attention(const std::string& name, const Named& q, const KeysAndValues& memory, int heads,
                  const Visibility& visibility, const Scoring& scoring = {});
  Named interleave(const std::string& name, const std::vector<Named>& parts);

  // With a cache, those of the earlier passes followed by `fresh`. Without one, `fresh`.
  KeysAndValues extend(const KeysAndValues& fresh, int sentences);
  // With a cache, `make` is run only in the first pass.
  KeysAndValues once(const std::string& name, const std::function<KeysAndValues()>& make);

  // Adds to the weights' gradients, given that of the last result.
  void backward() { tape_.backward(); }
  const std::vector<Record>& records() const { return records_; }
  const BlockOutputs& block_outputs() const { return outputs_; }

 private:
  Named weight(const std::string& name);
  Named norm(const std::string& name, const Named& x, const NormOptions& options, NormStatistics& statistics);
  Named extend(const Named& fresh, int sentences);
  // Every result goes through here.
  Named offer(Operation operation, Variable result);

  Weights weights_;
  PassOptions options_;
  Tape tape_;
  std::string block_;
  std::vector<Record> records_;
  BlockOutputs outputs_;
};

}  // namespace dikkat
