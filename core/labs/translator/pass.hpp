// One run through a model's layers. Each result has a name, and if a trace is given it is recorded there with its rule.
#pragma once

#include "labs/translator/model.hpp"
#include "scene/trace.hpp"

namespace dikkat {

struct Named : Variable {
  std::string name;  // in the trace
};

class Pass {
 public:
  // A traced pass takes one sentence. Its tensors' names start with `prefix`.
  Pass(const Model& model, Tape& tape, Variable weights, Trace* trace = nullptr, std::string prefix = {})
      : model_(model), tape_(tape), weights_(std::move(weights)), trace_(trace), prefix_(std::move(prefix)) {}

  // Rows of <side>_embedding. `length` words to a sentence, the first at `first_position`.
  Named embed(const std::string& side, const std::vector<int>& words, const Matrix& positions, int first_position,
              int length);
  // With the weights <name>_w and <name>_b.
  Named linear(const std::string& name, const Named& x, const std::string& topic, Role role = Role::kPlain);
  Named relu(const std::string& name, const Named& x);
  // LayerNorm(x + change), as <name>_sum and <name>_norm.
  Named add_and_norm(const std::string& name, const Named& x, const Named& change);
  // <name>_scores, <name>_weights and <name>_context.
  Named attention(const std::string& name, const Named& q, const Named& k, const Named& v, int heads,
                  const SentenceBatch& batch);

  // How a traced pass labels its rows.
  std::map<std::string, Axis> word_axes;  // by side
  void relabel(const Named& result, const std::string& side);
  // Each sentence's stages in the latest attention.
  std::vector<Attention> last_attention;

 private:
  Variable weight(const std::string& name, const std::string& topic);
  Named named(Variable variable, const std::string& name) const { return {std::move(variable), prefix_ + name}; }
  // Adds `result`, with the rows of `like`.
  Tensor& record(const Named& result, const Named& like, const std::string& topic);

  const Model& model_;
  Tape& tape_;
  Variable weights_;
  Trace* trace_;
  std::string prefix_;
};

}  // namespace dikkat
