// Published models, from the bytes of their files to the answers that labs ask for. It holds any number of
// tokenizers, and the weights of one model.
#pragma once

#include "models/file_checks.hpp"
#include "models/plan.hpp"

namespace dikkat {

// Every function throws a Refusal that names the file at fault, and a bad_alloc where memory runs out.
class Engine {
 public:
  bool has_tokenizer(const std::string& model) const { return tokenizers_.contains(model); }
  bool has_weights(const std::string& model) const { return session_ && model == loaded_; }
  void add_tokenizer(const std::string& model, std::string_view json);
  // Its tokenizer too.
  void forget(const std::string& model);

  // The weights that were there are let go first. No answer may be under way.
  void begin_weights(const std::string& model, std::string_view config, Use use);
  // One of `pooling_files`, for the weights that have been begun.
  void add_pooling_file(const std::string& file, std::string_view text) { pooling_files_[file] = text; }
  void feed_weights(std::string_view bytes);
  // The model's tokenizer must be there, if it has one.
  void finish_weights();
  void abandon_weights() { arriving_.reset(); }

  // What the question needs must be there.
  Task answer(Question question, DataFile& answer);

 private:
  struct Arriving {
    ModelPlan plan;
    WeightStream stream;
    bool begun = false;
  };

  std::map<std::string, Tokenizer> tokenizers_;
  std::string loaded_;
  std::string architecture_;
  std::map<std::string, std::string> pooling_files_;
  std::unique_ptr<Arriving> arriving_;
  std::unique_ptr<Session> session_;
};

}  // namespace dikkat
