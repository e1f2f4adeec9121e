// What a lab asks of a published model. It is plain data, so that it can cross to a Worker or name a recording.
#pragma once

#include <set>
#include <string>

#include "library/catalogue.hpp"
#include "library/decoder_shape.hpp"
#include "library/pooling.hpp"
#include "math/sampling.hpp"

namespace dikkat {

struct Question {
  // docs/models.md lists what each kind of answer holds.
  enum Kind {
    kTokens,     // of `text`; needs no weights
    kPass,       // the model's result, and all that is not about one layer
    kAttention,  // the weights of `layer`, or those of the row `target` in every layer
    kLayer,      // every result of `layer`, with the operations that made them
    kMatrix,     // the weight matrix of `layer` that `text` names
    kTable,      // the token table's rows for `texts`, and their neighbours
    kContexts,   // the word `text` in each of `texts`, after each layer
    kSentences,  // one vector for each of `texts`
  };

  Kind kind = kPass;
  Use use = Use::kWriting;
  std::string model;
  std::string text;  // or a name for `picture`
  Words texts;
  SharedPicture picture;  // only its size is in the key
  std::set<HeadName> silenced;
  int generate = 0;
  SamplingOptions sampling{.temperature = 0};
  std::uint64_t seed = 0;
  std::string part;  // whose `layer` is meant: encoder, decoder or cross
  int layer = 0;     // from 1
  int target = -1;   // the id of the token to follow; −1 for the likeliest
  Pooling pooling;   // the engine fills this in from the model's files, so it is not in the key

  Use needs() const { return kind == kTokens ? Use::kTokens : use; }
  // JSON, without what cannot matter to the answer.
  std::string key() const;
  static Question from_key(std::string_view key, std::string pixels = {});
};

}  // namespace dikkat
