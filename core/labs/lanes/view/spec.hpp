// The picture of a whole Transformer: a lane for each token, through every layer. A lab describes its model by naming
// traced tensors, and so needs no drawing code. Any tensor may be missing, and the picture then shows what it has.
//
// The lab must have the parameters `level` and `numbers` (labs/lanes/levels.hpp). The picture offers each kind of
// change whose parameter the lab has (labs/lanes/interventions.hpp).
#pragma once

#include "ui/figures/layout.hpp"

namespace dikkat {

// One kind of attention, through all the layers that have it.
struct LaneAttention {
  std::string part;     // as in a HeadName: "encoder", "decoder", "cross", or "" in a model with only a decoder
  std::string moved;    // layers × to × from, a plane for each layer: `carried_shares`
  std::string matters;  // the same of `carried_slopes`, for the log probability of the target
  // The size of a loss's gradient along each line, in that shape too, and along each lane: layers × to.
  std::string returned;
  std::string arriving;
};

// The tokens of an encoder or of a decoder, and their layers.
struct LaneGroup {
  Words tokens;     // labels
  int written = 0;  // how many of the last tokens the model has written itself
  int layers = 0;
  std::string vectors;       // tokens × any number of the first columns of their embeddings
  std::string feed_forward;  // layers × tokens: `added_shares` of each feed-forward network
  LaneAttention own;
  std::optional<LaneAttention> cross;  // from the first group's lanes, once they have left their last layer
};

// A tensor with a row for each token, and columns for each head, or for each set that heads share.
struct HeadColumns {
  std::string tensor;
  int per_head = 0;  // less than the head's width if the tensor holds only the first few of each
};

// The part of the model that the nearer levels open. Everything counts from 0.
struct LanePlace {
  std::string part;
  int layer = 0;
  int head = 0;
  int token = 0;  // the one that looks, among the lanes that have this attention's queries
};

// The results of the opened attention, and of the feed-forward network after it.
struct LaneResults {
  std::string input;  // tokens × columns: what the queries are made from
  HeadColumns queries;
  HeadColumns keys;
  HeadColumns values;
  std::string scores;   // heads × queries × keys, before the mask
  std::string weights;  // the same after softmax; its `allowed` is the mask
  HeadColumns context;
  std::string neurons;  // tokens × columns
};

// What the model answers, read from one lane.
struct LaneAnswer {
  int group = 0;
  int token = 0;
  Message title;              // such as "Next token"
  std::string probabilities;  // its column axis has the tokens' labels. An encoder without guesses has none
  int row = 0;
  int vocabulary = 0;
  std::string unchanged;       // the same tokens' probabilities without the learner's changes, in the same shape
  std::string unchanged_best;  // 1 × 1, labelled: the likeliest token without them
  std::string target;          // the label of the token that `matters` is about
  bool keeps_target = false;   // it has a bar however unlikely it is, as a right answer needs
  // 1 × layers of that group. The first is labelled with the likeliest token after each layer, and has its probability.
  std::string guesses;
  std::string target_by_layer;
};

// The controls in the row above the picture. Each is the name of a parameter, or empty.
struct LaneControls {
  std::string text;                 // a large field
  std::string writes;               // a whole number, which "Write next" raises
  std::string model;                // a menu of its choices
  bool writes_past_limit = false;   // the limit is only a recording's, and to write on brings the offer of the model
  std::vector<ButtonSpec> actions;  // the lab's own, in the menu of changes
};

struct LanesSpec {
  std::vector<LaneGroup> groups;  // one, or an encoder's and a decoder's
  int width = 0;
  int heads = 0;
  int head_width = 0;
  int hidden = 0;
  bool norm_first = true;   // otherwise the norm follows each sum
  bool parallel = false;    // the feed-forward network reads the layer's input, beside attention
  bool skips = true;        // otherwise each part's output replaces its input
  bool scaled = true;       // scores are divided by √d
  bool backward = false;    // the level Model shows the gradient on its way back, in place of what is carried
  bool shows_loss = false;  // its legend gives way to the arithmetic of the loss: labs/shared/slow_step.hpp
  Message source;           // which model it is, and whether the numbers are recorded

  LanePlace opened;
  LaneResults results;
  // The parameters that open another place. The picture sets `level` itself.
  std::function<Assignments(const LanePlace&)> open;

  LaneAnswer answer;
  // The parameters that make this column of the probabilities the target. May be empty.
  std::function<Assignments(int column)> follow;

  LaneControls controls;
  // These follow the text in its field, with their spaces: what the model has written, and its likeliest next token.
  std::string written_text;
  std::string next_text;
  std::string suggested_prompt;  // what `other_prompt` starts as
  // The layers from this one on, counting from 0, are not known, because a change needs the model.
  std::optional<int> unknown_from;
  std::string sweep;    // (layers + 1) × tokens; NaN where it has not come yet. The parameter `swept` counts its cells
  std::string unswept;  // one number: the same chance with nothing patched
  // Notes and buttons that stand in the picture while the trace is lacking, such as the offer of a download.
  Panel obstacle;
};

// Adds the picture to the panel, under the name "stream". As a part of a Flow it takes whatever height the stage has
// left.
Figure& add_lanes(Panel& panel, LanesSpec spec);

}  // namespace dikkat
