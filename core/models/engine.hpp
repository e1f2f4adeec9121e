// Published models, from the bytes of their files to the tensors that labs fetch. It holds any number of
// tokenizers, and the weights of one model.
#pragma once

#include "models/file_checks.hpp"
#include "models/tuning/tuned_model.hpp"

namespace dikkat {

// Every function throws a Refusal that names the file at fault, and a bad_alloc where memory runs out.
class Engine {
 public:
  bool has_tokenizer(const std::string& model) const { return tokenizers_.contains(model); }
  bool has_weights(const std::string& model) const { return session_ && model == loaded_; }
  void add_tokenizer(const std::string& model, std::string_view json);
  // Frees its weights and its tokenizer.
  void forget(const std::string& model);

  // Frees the previous model's weights first. No fetch may be under way.
  void begin_weights(const std::string& model, std::string_view config, Use use);
  // One of `pooling_files`, for the model whose weights are being loaded.
  void add_pooling_file(const std::string& file, std::string_view text) { pooling_files_[file] = text; }
  void feed_weights(std::string_view bytes);
  // Between two files of weights.
  void end_weights_file();
  // The model's tokenizer must be there, if it has one.
  void finish_weights();
  void abandon_weights() { loading_.reset(); }

  // The tokenizer must have been added, and the weights too unless the run uses only the tokenizer.
  Task<Tensors> fetch(Request request);

 private:
  struct Loading {
    WeightStream stream;
    bool begun = false;
  };

  void free_weights();

  std::map<std::string, Tokenizer> tokenizers_;
  std::string loaded_;
  std::string architecture_;
  std::map<std::string, std::string> pooling_files_;
  std::unique_ptr<Loading> loading_;
  ModelPlan plan_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<TunedModel> tuned_;  // made by the first run that has a tuning
};

}  // namespace dikkat
