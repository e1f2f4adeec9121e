#include "nn/recording.hpp"

#include <set>

#include "nn/blocks.hpp"
#include "nn/explanation.hpp"

namespace dikkat {
namespace {

class Replay {
 public:
  Replay(Recording recording, BlockOutputs outputs) : recording_(std::move(recording)), outputs_(std::move(outputs)) {
    for (const auto& [block, output] : outputs_) results_[output.name] = output.value;
  }

  Matrix result(const std::string& block, const std::string& name) {
    if (!results_.contains(name)) run(block);
    return results_.at(name);
  }

 private:
  void run(const std::string& block) {
    const Hook keep_all = [this](const Operation& operation, Matrix& result) {
      if (recording_.hook) recording_.hook(operation, result);
      return Fate::kKeep;
    };
    BlockOutputs others = outputs_;
    others.erase(block);
    Pass pass(recording_.weights, {.hook = keep_all, .known = std::move(others)});
    recording_.model(pass).finish();
    for (const Record& record : pass.records()) results_[record.operation.name] = record.result;
  }

  Recording recording_;
  BlockOutputs outputs_;
  std::map<std::string, Matrix> results_;
};

}  // namespace

Task record_pass(Trace& trace, Recording recording) {
  std::set<std::string> replaced;
  const Hook first_look = [&](const Operation& operation, Matrix& result) {
    const float* computed = result.data();
    const Fate fate = recording.hook ? recording.hook(operation, result) : Fate::kDrop;
    if (result.data() != computed) replaced.insert(operation.name);
    // The weights are in memory anyway.
    return operation.kind == Operation::kWeight ? Fate::kKeep : fate;
  };
  Pass pass(recording.weights, {.hook = first_look});
  for (Task model = recording.model(pass); model.resume();) co_yield model.progress();

  for (PassBlock& block : blocks_of(pass.records(), recording.prefix)) trace.add_block(std::move(block));

  const auto replay = std::make_shared<Replay>(recording, pass.block_outputs());
  std::set<std::string> weights;
  const auto in_trace = [&](const std::string& name) {
    return weights.contains(name) ? name : recording.prefix + name;
  };
  for (const auto& [operation, result] : pass.records()) {
    if (operation.kind == Operation::kWeight) weights.insert(operation.name);
    Operation renamed = operation;
    renamed.name = in_trace(operation.name);
    for (std::string& input : renamed.inputs) input = in_trace(input);
    if (operation.kind == Operation::kWeight && trace.has(renamed.name)) continue;

    const auto later = [replay, block = operation.block, name = operation.name] { return replay->result(block, name); };
    Tensor& tensor = result.empty() ? trace.list(renamed.name, later) : trace.add(renamed.name, result);
    explain_as(tensor.unpublished(), renamed, trace);
    // Its arithmetic would give the number that it no longer has.
    if (replaced.contains(operation.name)) tensor.rule = nullptr;
    if (recording.describe) recording.describe(operation, tensor);
  }
}

}  // namespace dikkat
