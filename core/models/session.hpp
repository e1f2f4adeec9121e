// A loaded model, which runs inputs and gives out their tensors by name.
#pragma once

#include "library/model_shape.hpp"
#include "library/request.hpp"
#include "models/stage.hpp"
#include "models/tokenizers/tokenizer.hpp"
#include "models/weight_stream.hpp"
#include "scene/task.hpp"

namespace dikkat {

// A run stores little. Most tensors are got by running their stage again, from the input that was stored for it.
class Session {
 public:
  Session(ModelShape shape, ModelWeights weights);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // It may be abandoned at any pause.
  Task<Tensors> fetch(Request request);
  const ModelWeights& weights() const { return weights_; }

 protected:
  // Computes a run, using whatever it can of earlier ones. `read` then gives that run's tensors.
  virtual Task<> compute(const Run& run) = 0;
  virtual TensorData read(const Fetch& fetch) = 0;
  // One backward pass through the current run, from the token and position that the fetch names. It gives
  // "decoder_matters" and the like, for the parts that the model has.
  virtual Task<Tensors> compute_matters(const Fetch& fetch) { throw no_such_tensor(fetch.name); }
  // Whether the model has this stage before a first layer.
  virtual bool has_input_stage(const std::string& /*prefix*/) const { return false; }

  // Runs a stage of the current run again, unless that has just been done, and returns one of its tensors. The tensor
  // "operations" lists them all.
  TensorData replay(const Fetch& fetch, const StoredStage& stage);
  const std::vector<Record>& replayed(const std::string& prefix, const StoredStage& stage);
  // The one column that a fetch names, which must be a token's id.
  int token_named_by(const Fetch& fetch) const;

  const ModelShape& shape() const { return shape_; }
  const Changes& changes() const { return changes_; }

 private:
  // The shape or a learned weight, which need no run.
  std::optional<TensorData> read_constant(const Fetch& fetch) const;
  TensorData read_every_layer(const Fetch& fetch, const TensorName& name);
  Task<TensorData> read_matters(const Fetch& fetch);
  void check_stage(const std::string& tensor) const;

  ModelShape shape_;
  ModelWeights weights_;
  std::string computed_;  // the key of the current run; empty while one is being computed
  Changes changes_;
  std::map<std::string, std::vector<Record>> replays_;  // by prefix. At most one of them is a layer
  std::optional<Slice> matters_of_;                     // the slice for which `matters_` was computed
  Tensors matters_;
};

// The ids, with the bytes of each token.
TensorData token_data(const Tokenizer& tokenizer, const std::vector<int>& ids);
// One of the results that a run has stored.
TensorData read_from(const Tensors& results, const Fetch& fetch);
// The first kPictureColumns columns.
Matrix picture_of(const Matrix& wide);

}  // namespace dikkat
