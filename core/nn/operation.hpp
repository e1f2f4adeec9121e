// What a pass did, as plain data. The inspector's arithmetic and a trace's axes are made from these records alone.
#pragma once

#include "math/elementwise.hpp"
#include "math/norms.hpp"
#include "text/unicode.hpp"

namespace dikkat {

struct Operation {
  // Beside each kind are its inputs, in order.
  enum Kind {
    kWeight,
    kConstant,
    kSinusoid,
    kEmbed,       // table
    kLinear,      // x, w, and the bias if there is one
    kAdd,         // a, b
    kMultiply,    // a, b
    kBlend,       // a, b, share
    kActivate,    // x
    kMean,        // x
    kSpread,      // x, mean
    kNorm,        // x, mean, spread, gamma, beta
    kRowSize,     // x
    kRmsNorm,     // x, size, gamma
    kRotate,      // x
    kScores,      // q, k
    kMask,        // scores
    kSoftmax,     // scores
    kMix,         // weights, v
    kCached,      // the newest rows
    kInterleave,  // the parts
    kPerHead,     // q, k or v
  };

  std::string name;  // of its result
  Kind kind = kConstant;
  Words inputs;
  std::string block;  // the name of the block that it ran in

  // The result is (planes × rows) × columns. Attention's stages have a plane for each head of each sentence.
  int planes = 1;
  int rows = 0;
  int columns = 0;

  // Settings, which only some kinds of operation have.
  int heads = 1;
  int group = 1;       // how many heads share their keys and values
  int head_width = 0;  // d, of the queries and keys; for an RMSNorm, 0 unless each head is normed alone
  bool scaled = true;  // scores are divided by √d
  int first = 0;       // the position of the first new row
  Activation activation = Activation::kLinear;
  float epsilon = kNormEpsilon;
  bool per_row = true;   // false for BatchNorm, which takes each column together
  float base = 0;        // of a rotation
  int partial = 0;       // as in a Rotation
  Matrix frequencies;    // likewise
  float gain = 1;        // likewise
  std::vector<int> ids;  // the rows that an embedding looks up
  Matrix allowed;        // (sentences × queries) × keys; empty without a mask
};

}  // namespace dikkat
