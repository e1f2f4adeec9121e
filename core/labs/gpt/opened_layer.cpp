// One layer's results, each with its arithmetic. They are asked for only after the rest, and its matrices after those.
#include <algorithm>

#include "labs/gpt/gpt.hpp"
#include "library/answer.hpp"
#include "library/model_library.hpp"
#include "math/attention.hpp"
#include "nn/explanation.hpp"

namespace dikkat {
namespace {

Question about(Question question, Question::Kind kind) {
  question.kind = kind;
  return question;
}

Question matrix_question(const Question& layer, const std::string& name) {
  return {.kind = Question::kMatrix, .model = layer.model, .text = name, .layer = layer.layer};
}

Matrix result_of(const Operation& operation, const DataFile& answer, const Trace& trace) {
  if (operation.kind != Operation::kMask || !trace.has("scores")) return matrix_in(answer, operation.name);
  const Tensor& scores = trace["scores"];
  Matrix masked = scores.values.clone();
  for (int head = 0; head < scores.planes; ++head)
    apply_mask(plane_of(masked, head, scores.rows()), scores.plane(head), trace["weights"].allowed);
  return masked;
}

void add_weights(Trace& trace, const std::string& name, const Matrix& values) {
  const std::string ending = name.substr(name.rfind('_') + 1);
  trace.add(name, values)
      .over({.name = values.rows() > 1 ? "feature" : ""})
      .about("learned_" + ending, {{"name", name}})
      .unpublished()
      .excuse = "inspector.learned";
}

// A head that is switched off still looks, and then passes on nothing.
void silence_context(Tensor& context, const Question& question, int heads) {
  context.made_by([rule = context.rule, question, width = context.columns() / heads](const Trace& trace, Index at) {
    const Expr mixed = rule(trace, at);
    return question.silenced.contains({question.layer, at.column / width + 1}) ? number(0) * mixed : mixed;
  });
}

void add_operation(Trace& trace, Operation operation, const DataFile& answer, const Question& question, bool recorded) {
  const Matrix values = result_of(operation, answer, trace);
  if (values.empty() && !trace.has(operation.name)) return;
  if (operation.kind == Operation::kWeight) return add_weights(trace, operation.name, values);
  const bool is_new = !trace.has(operation.name);
  Tensor& tensor = is_new ? trace.add(operation.name, values).unpublished() : trace[operation.name];
  if (is_new) tensor.over(operation.name.starts_with("final") ? Axis{.name = ""} : trace["all_ids"].column_axis);
  if (operation.kind == Operation::kConstant) {
    tensor.excuse = "inspector." + operation.name;
    return;
  }

  if (operation.kind == Operation::kLinear && !trace.has(operation.inputs[1]) && !recorded) {
    const Question matrix = matrix_question(question, operation.inputs[1]);
    if (const SharedFile known = model_library().peek(matrix, false)) {
      add_weights(trace, matrix.text, matrix_in(*known, matrix.text));
    } else {
      tensor.wish = [matrix] { model_library().peek(matrix, true); };
    }
  }
  if (operation.kind == Operation::kMask || operation.kind == Operation::kSoftmax)
    operation.allowed = trace["weights"].allowed;
  if (std::ranges::all_of(operation.inputs, [&](const std::string& input) { return trace.has(input); })) {
    const Axis columns = tensor.column_axis;
    explain_as(tensor, operation, trace).excuse.clear();
    if (!is_new) tensor.column_axis = columns;
    if (operation.kind == Operation::kMix) silence_context(tensor, question, operation.heads);
  } else {
    tensor.excuse = recorded ? "inspector.recorded" : "inspector.working";
  }
  const std::map<char, Role> roles{{'q', Role::kQuery}, {'k', Role::kKey}, {'v', Role::kValue}};
  if (operation.name.size() == 1 || operation.kind == Operation::kRotate)
    tensor.role = roles.at(operation.name.front());
}

// A picture is the first columns of one of these results, and so has the same arithmetic.
void explain_picture(Trace& trace, const std::string& name, const Words& results) {
  const auto found = std::ranges::find_if(results, [&](const std::string& result) { return trace.has(result); });
  if (found == results.end()) return;
  const Tensor& whole = trace[*found];
  Tensor& picture = trace[name].made_by(whole.rule);
  picture.excuse = whole.excuse;
  picture.wish = whole.wish;
}

}  // namespace

Task add_opened_layer(Trace& trace, Question question, bool recorded) {
  for (const char* name :
       {"weights", "next_logits", "embedding_picture", "neuron_picture", "key_picture", "value_picture"})
    trace[name].excuse = recorded ? "inspector.recorded" : "inspector.working";
  SharedFile answer;
  for (Task task = model_library().ask_for_detail(about(question, Question::kLayer), answer); task.resume();)
    co_yield task.pause();
  if (!answer) co_return;
  for (const Operation& operation : operations_in(*answer))
    add_operation(trace, operation, *answer, question, recorded);
  explain_picture(trace, "embedding_picture", {"embedded", "token_vectors"});
  explain_picture(trace, "neuron_picture", {"neurons"});
  explain_picture(trace, "key_picture", {"k_turned", "k"});
  explain_picture(trace, "value_picture", {"v"});
}

}  // namespace dikkat
