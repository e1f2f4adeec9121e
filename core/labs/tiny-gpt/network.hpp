// A decoder-only Transformer, with a switch for each choice in which today's differ from the first.
#pragma once

#include "nn/pass.hpp"

namespace dikkat {

struct GptDesign {
  // In the order of the parameter's choices.
  enum Positions { kNone, kSinusoidal, kLearned, kRope };

  int vocabulary = 0;
  int context = 0;  // the most tokens that it reads
  int width = 0;
  int heads = 1;
  int kv_heads = 1;
  int depth = 1;
  Positions positions = kNone;
  bool norm_first = true;
  bool rms_norm = true;
  bool swiglu = true;
  bool skip = true;

  int head_width() const { return width / heads; }
  // SwiGLU has three matrices for GELU's two, so it is two thirds as wide.
  int hidden() const { return swiglu ? 8 * width / 3 : 4 * width; }
};

// Sequences of one length, one after another.
struct Sequences {
  int count = 0;
  std::vector<int> inputs;
  std::vector<int> targets;  // the token that follows each input
  std::vector<bool> scored;  // whether it counts towards accuracy
};

class TinyGpt : public WeightTable {
 public:
  explicit TinyGpt(const GptDesign& design);

  const GptDesign& design() const { return design_; }
  // (sequences × length) × vocabulary. Its blocks are input, block1_self, block1_ff, … and logits.
  Named logits(Pass& pass, const std::vector<int>& tokens, int sequences) const;
  // Adds to the weights' gradient, unless that is empty.
  float loss(const Variable& weights, const Sequences& batch) const;

 private:
  void add_own_norm(const std::string& name);
  Named embed(Pass& pass, const std::vector<int>& tokens, int sequences) const;
  Named norm(Pass& pass, const std::string& name, const Named& x) const;
  // One part of a block: `change`, with the norm and the skip connection round it.
  Named part(Pass& pass, const std::string& name, const Named& x,
             const std::function<Named(const Named&)>& change) const;
  Named attend(Pass& pass, const std::string& name, const Named& x, int sequences) const;
  Named feed_forward(Pass& pass, const std::string& name, const Named& x) const;

  GptDesign design_;
  Matrix waves_;
};

// "block1", for 0.
inline std::string gpt_block(int block) { return "block" + std::to_string(block + 1); }

}  // namespace dikkat
