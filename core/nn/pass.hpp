// One run through a network. A model is a function that calls these operations, and gives each result a name.
// The same function then serves training, decoding with a cache, and the inspector.
#pragma once

#include "nn/change.hpp"
#include "nn/weights.hpp"

namespace dikkat {

struct Named : Variable {
  std::string name;
};

struct KeysAndValues {
  Named k;
  Named v;
};

// What decoding keeps from one pass to the next, so that each computes only its new tokens.
struct KvCache {
  int capacity = 0;  // the most tokens in a sentence
  struct Rows {
    Matrix stack;  // (sentences × capacity) × width
    int length = 0;
  };
  std::map<std::string, Rows> growing;         // self-attention's, which gain a row with each token
  std::map<std::string, KeysAndValues> fixed;  // cross-attention's, which are computed once

  // For one sentence: keeps its first `length` tokens, and makes room for `room`.
  void resize(int length, int room);
};

// T5 leaves its scores unscaled and adds a bias to them. The bias gets no gradient.
struct Scoring {
  bool scaled = true;
  Matrix bias;  // (heads × queries) × keys, added to the scores
};

// Sees each result, after any changes to it, and returns whether its record should keep it.
using Hook = std::function<bool(const Operation& operation, const Matrix& result)>;

struct Record {
  Operation operation;
  Matrix result;    // empty if it was dropped
  Matrix gradient;  // of a result that is kept, in a pass with gradients; `backward` fills it
};

using BlockOutputs = std::map<std::string, Named>;
// What a `linear` of this name gave in an earlier pass with the same input and changes. Empty if that was not kept.
using KnownProducts = std::function<Matrix(const std::string& name)>;

struct PassOptions {
  bool gradients = false;
  Hook hook;  // without one, nothing is recorded
  Changes changes;
  KvCache* cache = nullptr;
  int first_position = 0;        // of this pass's first token, when the earlier ones are in the cache
  BlockOutputs known;            // these blocks are not run again
  bool per_head = false;         // every attention names its head_q, head_k and head_v, even those that nothing changes
  KnownProducts known_products;  // these are not multiplied again, which is nearly all of a pass's work
};

class Pass {
 public:
  explicit Pass(Weights weights, PassOptions options = {});

  // A part of the model that can be run again alone, from the outputs of the others.
  Named block(const std::string& name, const std::function<Named()>& body);

  // Sentences are stacked, so a result has sentences × tokens rows.
  Named constant(const std::string& name, Matrix values);
  // Rows [first, first + length) of a table from `sinusoidal_positions`, once for each sentence.
  Named sinusoid(const std::string& name, const Matrix& table, int sentences, int first, int length);
  Named embed(const std::string& name, const std::string& table, const std::vector<int>& ids);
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
  // <name>_spread and <name>_norm, with the weight <name>_gamma. With a `head_width`, each head is normed alone.
  Named rms_norm(const std::string& name, const Named& x, float epsilon, int head_width = 0);
  Named rotate(const std::string& name, const Named& x, const Rotation& rotation);
  // <name>_scores, <name>_masked if anything is hidden, <name>_weights and <name>_context. With no name,
  // they are plain "scores" and so on. A bias is <name>_position_bias, and makes <name>_biased.
  // <name>_head_q, _head_k and _head_v are the inputs with columns of their own for every head, even where heads share
  // keys and values. They cost a copy, so they are made only if a change or `per_head` asks for them.
  Named attention(const std::string& name, const Named& queries, const KeysAndValues& given, int heads,
                  const Visibility& visibility, const Scoring& scoring = {});
  Named interleave(const std::string& name, const std::vector<Named>& parts);

  // Appends `fresh` to the cache, and returns the keys and values of all tokens so far. Without a cache, returns
  // `fresh`.
  KeysAndValues extend(const KeysAndValues& fresh, int sentences);
  // Returns what `make` gives. With a cache, `make` is run in the first pass only.
  KeysAndValues once(const std::string& name, const std::function<KeysAndValues()>& make);

  // Adds to the weights' gradients, given that of the last result.
  void backward() { tape_.backward(); }
  // Throws a Refusal if a change names a tensor that the pass has not made.
  void require_changes_applied() const;

  const std::vector<Record>& records() const { return records_; }
  const BlockOutputs& block_outputs() const { return outputs_; }

 private:
  Named weight(const std::string& name);
  Named norm(const std::string& name, const Named& x, const NormOptions& options, NormStatistics& statistics);
  Named extend(const Named& fresh, int sentences);
  Named per_head(const std::string& name, const Named& x, int heads, int head_width, int first_position);
  // Every result goes through here, to be changed, shown to the hook and recorded.
  Named emit(Operation operation, Variable result) {
    return emit(std::move(operation), std::move(result), options_.first_position);
  }
  Named emit(Operation operation, Variable result, int first_position);
  Variable changed(const Variable& result, const TensorChange& change, const Operation& operation, int first_position);

  Weights weights_;
  PassOptions options_;
  Tape tape_;
  std::string block_;
  std::vector<Record> records_;
  BlockOutputs outputs_;
  Words changed_;  // the tensors that have been changed so far
};

}  // namespace dikkat
