#include "labs/shared/opened_layer.hpp"

#include <algorithm>

#include "math/attention.hpp"
#include "nn/explanation.hpp"

namespace dikkat {
namespace {

// A masked score is −∞, which a recording need not store: the mask is applied here again.
Matrix masked_scores(const Tensor& scores, const Matrix& allowed) {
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
      .why_no_rule = "inspector.learned";
}

// Gives a linear result its arithmetic. `target` is that result, or a picture of it.
Task<> fetch_weight_matrix(Trace& trace, Tensor& target, Run model, std::string name, Operation operation,
                           Changes changes) {
  // The inspector that starts this is being drawn, so the engine must not be asked until the frame is over.
  co_yield 0;
  const Response response = co_await models_of(trace).fetch(model, {{name}});
  if (response.error) co_return;
  if (!trace.has(operation.inputs[1])) add_weights(trace, operation.inputs[1], response.matrix(name));
  Tensor& result = trace[operation.name];
  explain_changes(explain_as(result, operation, trace), operation, changes);
  target.made_by(result.rule).why_no_rule = result.why_no_rule = "";
}

void add_weight_matrix(Trace& trace, Tensor& result, const Operation& operation, const std::string& prefix,
                       const Run& run) {
  const Run model{.model = run.model, .use = run.use, .tuning = run.tuning};
  const std::string name = prefix + operation.inputs[1];
  if (const std::optional<TensorData> known = models_of(trace).cached(model, {name}))
    return add_weights(trace, operation.inputs[1], known->values);
  result.deferred = [=, changes = changes_under(run.changes, prefix)](Trace& whole, Tensor& target) {
    return fetch_weight_matrix(whole, target, model, name, operation, changes);
  };
}

void add_result(Trace& trace, const Operation& original, const Response& results, const std::string& prefix,
                const OpenedLayer& layer) {
  const Tensor& weights = trace[layer.weights];
  Operation operation = original;
  if (operation.name == "weights") operation.name = layer.weights;
  std::ranges::replace(operation.inputs, std::string("weights"), layer.weights);
  const bool is_mask = operation.kind == Operation::kMask && trace.has(operation.inputs[0]);
  const Matrix values =
      is_mask ? masked_scores(trace[operation.inputs[0]], weights.allowed) : results.matrix(prefix + original.name);
  const bool is_new = !trace.has(operation.name);
  if (values.empty() && is_new) return;
  if (operation.kind == Operation::kWeight) return add_weights(trace, operation.name, values);

  Tensor& tensor = is_new ? trace.add(operation.name, values).unpublished() : trace[operation.name];
  const bool of_keys = operation.name == "memory" || operation.name == "k" || operation.name == "v";
  if (is_new) tensor.over((of_keys ? weights.column_axis : weights.row_axis).as(Role::kPlain));
  if (operation.name.starts_with("final")) tensor.over({.name = ""});
  if (is_new && operation.planes > 1) tensor.stacked(operation.planes).over(weights.row_axis, weights.column_axis);
  // A recording keeps an opened layer's weights more exactly than those of the other layers.
  if (&tensor == &weights && !values.empty()) tensor.values = values;
  if (operation.kind == Operation::kConstant) {
    tensor.why_no_rule = "inspector." + operation.name;
    return;
  }

  if (operation.kind == Operation::kLinear && !trace.has(operation.inputs[1]) && !layer.recorded)
    add_weight_matrix(trace, tensor, operation, prefix, layer.run);
  if (operation.kind == Operation::kMask || operation.kind == Operation::kSoftmax) operation.allowed = weights.allowed;
  if (std::ranges::all_of(operation.inputs, [&](const std::string& input) { return trace.has(input); })) {
    const Axis columns = tensor.column_axis;
    explain_as(tensor, operation, trace).why_no_rule.clear();
    explain_changes(tensor, original, changes_under(layer.run.changes, prefix));
    if (!is_new) tensor.column_axis = columns;
  } else {
    if (operation.kind == Operation::kScores)
      tensor.about(operation.scaled ? "scaled_scores" : "scores", {{"d", std::to_string(operation.head_width)}});
    tensor.why_no_rule = layer.why_no_rule();
  }
  const std::map<char, Role> roles{{'q', Role::kQuery}, {'k', Role::kKey}, {'v', Role::kValue}};
  if (operation.name.size() == 1 || operation.kind == Operation::kRotate)
    tensor.role = roles.at(operation.name.front());
}

// The first layer's input is the last result of the stage before it, so it is shown once, under that result's name.
std::vector<Operation> operations_of(const Response& lists, const std::string& prefix, const OpenedLayer& layer) {
  std::vector<Operation> operations = lists.operations(prefix + "operations");
  const std::vector<Operation> before = lists.operations(kInputPrefix + std::string("operations"));
  const bool is_changed = std::ranges::count(layer.run.changes, prefix + "stream_in", &TensorChange::tensor) > 0;
  if (TensorName(prefix).layer != 1 || before.empty() || is_changed) return operations;
  std::erase_if(operations, [](const Operation& operation) { return operation.name == "stream_in"; });
  for (Operation& operation : operations)
    std::ranges::replace(operation.inputs, std::string("stream_in"), before.back().name);
  return operations;
}

}  // namespace

Words OpenedLayer::stages() const {
  return run.use == Use::kGeneration ? Words{kInputPrefix, prefix, kOutputPrefix} : Words{prefix};
}

std::vector<Fetch> OpenedLayer::operation_lists() const {
  std::vector<Fetch> fetches;
  for (const std::string& stage : stages()) fetches.push_back({.name = stage + "operations", .optional = true});
  return fetches;
}

void explain_picture(Trace& trace, const std::string& name, const std::string& result) {
  if (!trace.has(result)) return;
  const Tensor& whole = trace[result];
  Tensor& picture = trace[name].made_by(whole.rule);
  picture.why_no_rule = whole.why_no_rule;
  picture.deferred = whole.deferred;
}

Task<> add_opened_layer(Trace& trace, OpenedLayer layer) {
  trace[layer.weights].why_no_rule = layer.why_no_rule();
  const Response lists = co_await models_of(trace).fetch(layer.run, layer.operation_lists());
  if (!lists.has(layer.prefix + "operations")) co_return;

  std::vector<std::pair<std::string, Operation>> operations;  // each with its stage's prefix
  std::vector<Fetch> fetches;
  for (const std::string& prefix : layer.stages()) {
    for (const Operation& operation : operations_of(lists, prefix, layer)) {
      operations.emplace_back(prefix, operation);
      if (operation.kind != Operation::kMask) fetches.push_back({.name = prefix + operation.name, .optional = true});
    }
  }
  const Response results = co_await models_of(trace).fetch(layer.run, fetches);
  if (results.error) co_return;
  for (const auto& [prefix, operation] : operations) add_result(trace, operation, results, prefix, layer);
}

}  // namespace dikkat
