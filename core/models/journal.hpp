// One run through a model with an encoder, stage by stage. A stage is one attention, with the MLP that follows it if
// there is one. It has the names that a GPT's layer has, and its weights are under `stage_prefix`.
#pragma once

#include "models/plan.hpp"
#include "nn/pass.hpp"

namespace dikkat {

// "cross3/". `part` is encoder, decoder or cross, and the layer counts from 0.
inline std::string stage_prefix(const std::string& part, int layer) { return part + std::to_string(layer) + "/"; }

struct JournalOptions {
  std::set<HeadName> silenced;
  Words kept;     // the results to keep of each stage; of "neurons", only a picture is kept
  int cache = 0;  // room for the keys and values of this many tokens, so that a decoder can be run token by token
};

class Journal {
 public:
  // It owns its inputs, so that it can be run again.
  using Stage = std::function<Named(Pass&)>;

  Journal(const ModelWeights& weights, JournalOptions options) : weights_(&weights), options_(std::move(options)) {}

  const ModelWeights& weights() const { return *weights_; }
  Matrix run(const std::string& part, int layer, Stage stage);

  // Of those that have been run.
  int layers(const std::string& part) const;
  const Matrix& output(const std::string& part, int layer) const;
  const Matrix& result(const std::string& part, int layer, const std::string& name) const;
  // That of every layer, one under another. Empty if the part has none.
  Matrix stacked(const std::string& part, const std::string& name) const;
  // Runs a stage again, and puts every operation and its result into the answer.
  void open(const std::string& part, int layer, DataFile& answer) const;

 private:
  struct Entry {
    Stage stage;
    Matrix output;
    std::map<std::string, Matrix> results;
    KvCache cache;
  };

  void silence(const std::string& part, int layer, const Operation& operation, Matrix& result) const;

  const ModelWeights* weights_;
  JournalOptions options_;
  std::map<std::string, Entry> entries_;  // by prefix
};

// One under another.
Matrix stack_of(const std::vector<Matrix>& parts);

// The Transformer of 2017, which BERT and DETR keep: each half of a layer is added to the stream, and the sum normed.
struct PostNormLayer {
  int heads = 0;
  float epsilon = kNormEpsilon;
  Activation activation = Activation::kRelu;

  // The queries are made from `asking`, the keys from `offering` and the values from `giving`.
  Named attend(Pass& pass, const Named& x, const Named& asking, const Named& offering, const Named& giving) const;
  Named feed_forward(Pass& pass, const Named& x) const;
};

}  // namespace dikkat
