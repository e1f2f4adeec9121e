// What training does to the answers, the loss and the adapter.
#include <algorithm>

#include "labs/finetune/finetune.hpp"
#include "labs/gpt/opened_head.hpp"
#include "labs/gpt/results.hpp"
#include "labs/shared/training.hpp"
#include "math/shapes.hpp"
#include "scene/rules.hpp"

namespace dikkat {
namespace {

std::string as_prompt(const std::string& question) { return "Q: " + question + "\nA:"; }

Run untrained(Run run) {
  if (run.tuning) run.tuning->steps = 0;
  return run;
}

Tensor& add_from_model(Trace& trace, const std::string& name, const Matrix& values) {
  Tensor& tensor = trace.add(name, values);
  tensor.why_no_rule = "inspector.from-model";
  return tensor;
}

// Text n has the tensor "text_n_ids", and its answer has so many columns of "token_chances", from `answer_starts`.
void add_examples(Trace& trace, const Response& fixed, const Response& now) {
  const std::vector<int> ids = fixed.integers("example_ids");
  const std::vector<int> lengths = fixed.integers("example_lengths");
  const Words labels = word_labels(fixed.tokens("example_ids"));
  Words answer_labels;
  std::vector<int> starts{0};
  for (int text = 0, first = 0; 2 * text < count_of(lengths); ++text) {
    const int answer = first + lengths[2 * text];
    const int end = answer + lengths[2 * text + 1];
    add_ids(trace, "text_" + std::to_string(text) + "_ids", {ids.begin() + first, ids.begin() + end},
            {labels.begin() + first, labels.begin() + end})
        .unpublished();
    answer_labels.insert(answer_labels.end(), labels.begin() + answer, labels.begin() + end);
    starts.push_back(count_of(answer_labels));
    first = end;
  }
  trace.add("answer_starts", row_of(starts)).as_list({.name = "token"}).counting().unpublished().why_no_rule =
      "inspector.counted";
  const Axis tokens = labelled_axis("token", answer_labels);
  add_from_model(trace, "token_log_chances", now.matrix("token_log_chances")).as_list(tokens);
  add_by_rule(trace, "token_chances", 1, starts.back(),
              [](const Trace&, Index at) { return apply(Op::kExp, term("token_log_chances", at)); })
      .as_list(tokens)
      .from_zero_to_one();
}

Rule mean_penalty(const std::string& log_chances) {
  return [log_chances](const Trace& trace, Index) {
    const int count = trace[log_chances].columns();
    return number(-1) * sum_over(count, [&](int i) { return term(log_chances, 0, i); }) / number(count);
  };
}

void add_preferences(Trace& trace, const Matrix& by_step) {
  const int pairs = by_step.columns() / 2;
  Axis sides = labelled_axis("side", {"chosen", "rejected"});
  sides.translated = true;
  const Axis each{.name = "pair"};
  add_from_model(trace, "log_chances_before", by_step.slice_rows(0, 1).reshaped(pairs, 2)).over(each, sides);
  add_by_rule(trace, "log_chances", pairs, 2, [](const Trace& traced, Index at) {
    const auto start = [&](int text) { return static_cast<int>(traced["answer_starts"].values(0, text)); };
    const int text = 2 * at.row + at.column;
    return sum_over(start(text + 1) - start(text),
                    [&](int i) { return term("token_log_chances", 0, start(text) + i); });
  }).over(each, sides);
  add_by_rule(trace, "shares", pairs, 2, rule::softmax("log_chances")).over(each, sides).from_zero_to_one();
  add_by_rule(trace, "margins", 1, pairs, [](const Trace&, Index at) {
    const auto rise = [&](int side) {
      return term("log_chances", at.column, side) - term("log_chances_before", at.column, side);
    };
    return number(kDpoBeta) * (rise(0) - rise(1));
  }).as_list(each);
  add_by_rule(trace, "loss", 1, 1, [pairs](const Trace&, Index) {
    return number(-1) *
           sum_over(pairs, [](int i) { return apply(Op::kLog, apply(Op::kSigmoid, term("margins", 0, i))); }) /
           number(pairs);
  }).as_number();
}

void add_curve(Trace& trace, const std::string& name, const Matrix& by_step, const Axis& rows) {
  Curve curve;
  for (int step = 0; step < by_step.rows(); ++step)
    curve.note(step, {by_step.row(step).begin(), by_step.row(step).end()});
  curve.add_to(trace, name, rows);
}

void add_adapter(Trace& trace, const Response& fixed, const Response& now) {
  const Axis ranks{.name = "rank"};
  trace.add("frozen", fixed.matrix("frozen")).why_no_rule = "inspector.learned";
  add_from_model(trace, "lora_a", now.matrix("lora_a")).over({}, ranks).why_no_rule = "inspector.trained";
  add_from_model(trace, "lora_b", now.matrix("lora_b")).over(ranks).why_no_rule = "inspector.trained";
  add_by_rule(trace, "lora_change", trace["lora_a"].rows(), trace["lora_b"].columns(),
              rule::product("lora_a", "lora_b"));
  add_count(trace, "trained_weights", fixed.matrix("adapter_size")(0, 0));
  add_count(trace, "matrix_width", shape_in(fixed).width);
  if (!now.has("adapter")) return;
  add_from_model(trace, "adapter", now.matrix("adapter")).as_list({}).unpublished().why_no_rule = "inspector.trained";
  add_from_model(trace, "adapter_gradient", now.matrix("adapter_gradient")).as_list({}).unpublished();
  trace.keep_words("adapter_parts", now.words("adapter"));
  trace.keep_words("adapted", {shape_in(fixed).architecture});
}

void add_prose(Trace& trace, const Response& fixed, const Response& now) {
  for (const auto& [suffix, response] : {std::pair("_before", &fixed), {"", &now}}) {
    const std::string log_chances = std::string("prose_log_chances") + suffix;
    add_from_model(trace, log_chances, response->matrix("prose_log_chances"))
        .as_list({.name = "token", .first = 2})
        .about("prose_log_chances")
        .unpublished();
    add_by_rule(trace, std::string("prose_loss") + suffix, 1, 1, mean_penalty(log_chances)).as_number();
  }
  Axis times = labelled_axis("time", {"before", "now"});
  times.translated = true;
  add_by_rule(trace, "prose_losses", 1, 2,
              [](const Trace&, Index at) { return term(at.column == 0 ? "prose_loss_before" : "prose_loss", {}); })
      .as_list(times)
      .from_zero()
      .unpublished();
  trace.keep_words("prose", {kProse});
}

void add_pairs(Trace& trace, const Tuning& tuning, const Response& fixed, const Response& now) {
  Words questions;
  Words wanted;
  Words rejected;
  int learned = 0;
  for (const AnswerPair& pair : answer_pairs(trace.params())) {
    learned += now.words("answers").at(questions.size()) == pair.answer ? 1 : 0;
    questions.push_back(pair.question);
    wanted.push_back(pair.answer);
    rejected.push_back(pair.rejected);
  }
  if (!tuning.by_preference && !join(rejected, "").empty()) trace.notice("third-part");
  trace.add_words("questions", questions);
  trace.add_words("wanted", wanted);
  trace.keep_words("rejected", rejected);
  trace.add_words("answers", now.words("answers"));
  trace.add_words("answers_before", fixed.words("answers"));
  add_count(trace, "learned", learned);
}

}  // namespace

Run tuned_run(Params params, const std::string& question) {
  // Before the first step the rate has done nothing, so the recordings serve for any.
  if (params.integer("steps") == 0) params.reset("learning_rate");
  Tuning tuning{.by_preference = params.text("method") == "dpo",
                .rank = params.integer("rank"),
                .steps = params.integer("steps"),
                .learning_rate = params.real("learning_rate"),
                .seed = params.seed("seed")};
  for (const AnswerPair& pair : answer_pairs(params)) {
    tuning.prompts.push_back(as_prompt(pair.question));
    tuning.answers.push_back(" " + pair.answer);
    if (tuning.by_preference) tuning.rejected.push_back(pair.rejected.empty() ? "" : " " + pair.rejected);
  }
  return {
      .model = params.text("model"), .input = TextInput{question.empty() ? "" : as_prompt(question)}, .tuning = tuning};
}

TopicTask add_tuning(Trace& trace) {
  const Params& params = trace.params();
  ModelLibrary& models = models_of(trace);
  const Run run = tuned_run(params);
  const Run asking = tuned_run(params, params.text("question"));
  // What needs no training comes first, or the engine would have to start again.
  const Response fixed = co_await models
                             .fetch(untrained(run), {{"shape"},
                                                     {"example_ids"},
                                                     {"example_lengths"},
                                                     {"frozen"},
                                                     {"adapter_size"},
                                                     {"answers"},
                                                     {"prose_log_chances"}})
                             .spanning(0, 0.1F);
  if (fixed.error) co_return fixed.error;
  const Response now = co_await models
                           .fetch(run, {{"losses"},
                                        {"answer_log_chances"},
                                        {"token_log_chances"},
                                        {"answers"},
                                        {"prose_log_chances"},
                                        {"lora_a"},
                                        {"lora_b"},
                                        {"adapter", {}, true},
                                        {"adapter_gradient", {}, true}})
                           .spanning(0.1F, 0.9F);
  if (now.error) co_return now.error;
  const Response asked =
      params.text("question").empty() ? Response() : co_await models.fetch(asking, {{"answers"}}).spanning(0.9F, 1);

  const Tuning tuning = run.tuning.value_or(Tuning());
  add_source(trace, run.model, now.recorded);
  add_pairs(trace, tuning, fixed, now);
  if (asked.has("answers")) trace.add_word("answer", asked.words("answers").front());
  add_examples(trace, fixed, now);
  if (tuning.by_preference) {
    add_preferences(trace, now.matrix("answer_log_chances"));
    add_curve(trace, "log_chance_curve", now.matrix("answer_log_chances"), {.name = "answer"});
  } else {
    add_by_rule(trace, "loss", 1, 1, mean_penalty("token_log_chances")).as_number();
  }
  add_curve(trace, "loss_curve", transposed(now.matrix("losses")), {.name = ""});
  add_adapter(trace, fixed, now);
  add_prose(trace, fixed, now);
  co_return asked.error;
}

TopicTask add_tuned_picture(Trace& trace) {
  const Params& params = trace.params();
  if (params.text("question").empty()) co_return Refusal("question", "no-tokens");
  const Run run = tuned_run(params, params.text("question"));
  const Response summary = co_await models_of(trace).fetch(run, summary_fetches());
  if (summary.error) co_return summary.error;
  const ModelShape shape = shape_in(summary);
  const int layer = std::min(params.integer("layer"), shape.decoder_layers);
  const OpenedLayer opened{run, layer_prefix("decoder", layer), summary.recorded};
  const int target = summary.integers("next_ids").front();
  std::vector<Fetch> fetches = column_fetches(opened, shape);
  for (const std::vector<Fetch>& more : {opened.operation_lists(), target_fetches(target)})
    fetches.insert(fetches.end(), more.begin(), more.end());
  const Response detail = co_await models_of(trace).fetch(run, fetches);
  if (detail.error) co_return detail.error;

  add_text(trace, summary, 0);
  add_sizes(trace, shape);
  add_lines(trace, summary);
  add_lens(trace, summary);
  add_next(trace, summary);
  trace["next_logits"].why_no_rule = opened.why_no_rule();
  add_target(trace, detail, layer);
  co_await add_opened_results(trace, detail, opened, shape);
  add_embedding_picture(trace, detail, {});
  co_await add_matters(trace, run, target, summary.recorded);
  co_return std::nullopt;
}

}  // namespace dikkat
