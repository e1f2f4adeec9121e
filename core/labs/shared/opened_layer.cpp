// A layer's results are asked for only after the rest, and its matrices after those.
#include "labs/shared/opened_layer.hpp"

#include <algorithm>

#include "labs/shared/published.hpp"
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
  return {.kind = Question::kMatrix,
          .use = layer.use,
          .model = layer.model,
          .text = name,
          .part = layer.part,
          .layer = layer.layer};
}

Matrix result_of(const Operation& operation, const DataFile& answer, const Trace& trace, const Matrix& allowed) {
  if (operation.kind != Operation::kMask || !trace.has(operation.inputs[0])) return matrix_in(answer, operation.name);
  const Tensor& scores = trace[operation.inputs[0]];
  Matrix masked = scores.values.clone();
  for (int head = 0; head < scores.planes; ++head)
    apply_mask(plane_of(masked, head, scores.rows()), scores.plane(head), allowed);
  return masked;
}

void add_weights(Trace& trace, const std::string& name, const Matrix& values) {
  const std::size_t mark = name.rfind('_');
  trace.add(name, values)
      .over({.name = values.rows() > 1 ? "feature" : ""})
      .about("learned_" + name.substr(mark + 1), {{"@of", "learned-for." + name.substr(0, mark)}})
      .unpublished()
      .excuse = "inspector.learned";
}

// A head that is switched off still looks, and then passes on nothing.
void silence_context(Tensor& context, const Question& question, int heads) {
  context.made_by([rule = context.rule, question, width = context.columns() / heads](const Trace& trace, Index at) {
    const Expr mixed = rule(trace, at);
    return question.silenced.contains({question.layer, at.column / width + 1, question.part}) ? number(0) * mixed
                                                                                              : mixed;
  });
}

void add_operation(Trace& trace, Operation operation, const DataFile& answer, const OpenedLayer& layer) {
  const auto& [question, recorded, weights_name] = layer;
  const Tensor& weights = trace[weights_name];
  if (operation.name == "weights") operation.name = weights_name;
  std::ranges::replace(operation.inputs, std::string("weights"), weights_name);
  const Matrix values = result_of(operation, answer, trace, weights.allowed);
  if (values.empty() && !trace.has(operation.name)) return;
  if (operation.kind == Operation::kWeight) return add_weights(trace, operation.name, values);
  const bool is_new = !trace.has(operation.name);
  Tensor& tensor = is_new ? trace.add(operation.name, values).unpublished() : trace[operation.name];
  const bool of_keys = operation.name == "memory" || operation.name == "k" || operation.name == "v";
  if (is_new) tensor.over((of_keys ? weights.column_axis : weights.row_axis).as(Role::kPlain));
  if (operation.name.starts_with("final")) tensor.over({.name = ""});
  if (is_new && operation.planes > 1) tensor.stacked(operation.planes).over(weights.row_axis, weights.column_axis);
  // A recording keeps an opened layer's weights more exactly than the others.
  if (&tensor == &weights && answer.arrays.contains("weights")) tensor.values = matrix_in(answer, "weights");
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
  if (operation.kind == Operation::kMask || operation.kind == Operation::kSoftmax) operation.allowed = weights.allowed;
  if (std::ranges::all_of(operation.inputs, [&](const std::string& input) { return trace.has(input); })) {
    const Axis columns = tensor.column_axis;
    explain_as(tensor, operation, trace).excuse.clear();
    if (!is_new) tensor.column_axis = columns;
    if (operation.kind == Operation::kMix) silence_context(tensor, question, operation.heads);
  } else {
    if (operation.kind == Operation::kScores)
      tensor.about(operation.scaled ? "scaled_scores" : "scores", {{"d", std::to_string(operation.head_width)}});
    tensor.excuse = layer.excuse();
  }
  const std::map<char, Role> roles{{'q', Role::kQuery}, {'k', Role::kKey}, {'v', Role::kValue}};
  if (operation.name.size() == 1 || operation.kind == Operation::kRotate)
    tensor.role = roles.at(operation.name.front());
}

}  // namespace

void explain_picture(Trace& trace, const std::string& name, const Words& results) {
  const auto found = std::ranges::find_if(results, [&](const std::string& result) { return trace.has(result); });
  if (found == results.end()) return;
  const Tensor& whole = trace[*found];
  Tensor& picture = trace[name].made_by(whole.rule);
  picture.excuse = whole.excuse;
  picture.wish = whole.wish;
}

Task add_opened_layer(Trace& trace, OpenedLayer layer) {
  trace[layer.weights].excuse = layer.excuse();
  SharedFile answer;
  for (Task task = model_library().ask_for_detail(about(layer.question, Question::kLayer), answer); task.resume();)
    co_yield Task::Pause{1, task.pause().waiting};
  if (!answer) co_return;
  for (const Operation& operation : operations_in(*answer)) add_operation(trace, operation, *answer, layer);
}

void add_results(Layout& layout, const std::string& name, const Words& results) {
  const Trace& trace = layout.trace;
  Panel& panel = layout.panel(name);
  for (const std::string& result : results) {
    if (!trace.has(result)) continue;
    if (trace.has(result + "_w")) panel.add(MatrixFigure{.tensor = result + "_w", .own_scale = true});
    panel.add(MatrixFigure{.tensor = result, .plane = layout.chosen("head", trace[result].planes), .own_scale = true});
  }
  const bool recorded = word_in(trace, "source") == "recorded";
  if (panel.figures.empty())
    panel.add("waiting", NoteFigure{{recorded ? "inspector.recorded" : "inspector.working"}}).name.clear();
  if (recorded && panel.figures.front().topic != "figure.waiting") panel.note("partly-recorded").new_row();
}

}  // namespace dikkat
