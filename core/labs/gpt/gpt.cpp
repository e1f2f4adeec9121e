// A published decoder-only model on the learner's prompt.
#include "labs/gpt/gpt.hpp"

#include <algorithm>
#include <cmath>

#include "labs/registry.hpp"
#include "labs/shared/opened_layer.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"
#include "library/recordings.hpp"
#include "math/attention.hpp"
#include "scene/rules.hpp"
#include "text/numbers.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

constexpr int kMostPromptCharacters = 8'000;

Question question_of(const Params& params) {
  Question question{.model = params.text("model"),
                    .text = params.text("prompt"),
                    .generate = params.integer("generate"),
                    .sampling = {params.real("temperature"), params.integer("top_k"), params.real("top_p"), true},
                    .seed = params.seed("seed")};
  for (const std::string& name : params.words("ablate")) question.silenced.insert(head_named("ablate", name));
  return question;
}

void add_text(Trace& trace, const DataFile& pass) {
  const std::vector<int> ids = ids_in(pass, "ids");
  const Words pieces = bytes_in(pass, "tokens");
  const Words labels = word_labels(pieces);
  const std::vector<int> ended = ids_in(pass, "ended_after");
  const int prompt = count_of(ids) - (ended.empty() ? trace.params().integer("generate") : ended.front());
  if (!ended.empty()) trace.notice("end-token", {{"token", labels.back()}, {"count", std::to_string(ended.front())}});
  add_ids(trace, "ids", {ids.begin(), ids.begin() + prompt}, {labels.begin(), labels.begin() + prompt});
  add_ids(trace, "generated_ids", {ids.begin() + prompt, ids.end()}, {labels.begin() + prompt, labels.end()});
  add_ids(trace, "all_ids", ids, labels).unpublished();
  Words drawn;
  for (const int id : std::span(ids).subspan(prompt)) drawn.push_back(std::to_string(id));
  trace.keep_words("drawn_ids", std::move(drawn));
  trace.add_words("tokens", labels);
  trace.keep_words("pieces", pieces);
  trace.add_word("generated", joined_pieces({pieces.begin() + prompt, pieces.end() - (ended.empty() ? 0 : 1)}));
}

// A tokenizer joins a space to the word after it. One that is left alone at the end is rare in any text.
void notice_trailing_space(Trace& trace) {
  const std::string& prompt = trace.params().text("prompt");
  if (!prompt.ends_with(' ') || trimmed(prompt).empty()) return;
  trace.add_notice(
      {.code = "trailing-space", .remedy = {{"prompt", prompt.substr(0, prompt.find_last_not_of(' ') + 1)}}});
}

bool has_only_recordings(const Params& params) {
  return !model_library().is_present(params.text("model"), Use::kWriting);
}

// How many tokens Write goes on to: up to the end token, or without the model as far as this text was recorded.
int writing_limit(Trace& trace, const Answer& pass, Question question) {
  if (const std::vector<int> ended = ids_in(*pass.data, "ended_after"); !ended.empty()) return ended.front();
  if (!pass.recorded || !has_only_recordings(trace.params())) return kMostGeneratedTokens;
  const int written = question.generate;
  for (++question.generate; recorded_answer(question);) ++question.generate;
  const int recorded = question.generate - 1;
  if (recorded > 0 && recorded == written) trace.notice("recording-ends");
  // With none recorded, Write leads to the offer of the download.
  return recorded > 0 ? recorded : kMostGeneratedTokens;
}

void add_writing_limit(Trace& trace, int tokens) { trace.add("possible_tokens", Matrix(tokens, 1)).unpublished(); }

// Without the model, the seeds whose draws were recorded are offered, since any other would need the download.
std::vector<double> recorded_seeds(const Params& params) {
  constexpr int kSeedsTried = 8;
  std::vector<double> seeds;
  if (params.real("temperature") == 0 || !has_only_recordings(params)) return seeds;
  Question question = question_of(params);
  question.generate = std::max(question.generate, 1);
  for (question.seed = 1; question.seed <= kSeedsTried; ++question.seed) {
    if (recorded_answer(question)) seeds.push_back(static_cast<double>(question.seed));
  }
  return seeds;
}

void add_sizes(Trace& trace, const DecoderShape& shape) {
  trace.add_word("architecture", shape.architecture);
  for (const auto& [name, count] : {std::pair("layers", shape.layers),
                                    {"heads", shape.heads},
                                    {"key_heads", shape.key_heads},
                                    {"width", shape.width},
                                    {"hidden_width", shape.hidden},
                                    {"vocabulary", shape.vocabulary}})
    add_count(trace, name, count);
  add_count(trace, "million_weights", std::round(shape.parameters / 1e6));

  // Without a cache, each token that is written would send the whole text through again.
  const int prompt = trace["ids"].columns();
  const int length = trace["all_ids"].columns();
  const int passes = length - prompt + 1;
  Axis ways = labelled_axis("way", {"cached", "uncached"});
  ways.translated = true;
  trace.add("work", Matrix{{static_cast<float>(length), static_cast<float>(passes * (prompt + length)) / 2}})
      .as_list(ways)
      .counting()
      .made_by([=](const Trace&, Index at) {
        return sum_over(passes, [&](int pass) { return number(at.column == 0 && pass > 0 ? 1 : prompt + pass); });
      });
  add_count(trace, "cache_kilobytes",
            std::round(2.0 * shape.layers * length * shape.key_heads * shape.head_width * sizeof(float) / 1000));
}

// The chance of being written next. A recording may have only the ten best logits, which suffice under top-k.
void add_chances(Trace& trace, const SamplingOptions& options) {
  const Tensor& best = trace["next_logits"];
  const bool whole = trace.has("logits");
  if (!whole && options.temperature > 0 && (options.top_k == 0 || options.top_k > best.columns())) return;
  Sampling sampling(whole ? trace["logits"].values : best.values, options);
  sampling.work_out(0);
  const Matrix chances(1, best.columns());
  for (int i = 0; i < chances.columns(); ++i)
    chances(0, i) = sampling.chances(0, whole ? static_cast<int>(trace["next_ids"].values(0, i)) : i);
  Tensor& tensor = trace.add("chances", chances).as_list(best.column_axis).from_zero_to_one();
  if (options.temperature < 0.2F) {
    tensor.excuse = "inspector.greedy";
    return;
  }
  trace.add("kept_logits", sampling.after_top_p).as_list({.name = "token", .first = 0}).unpublished();
  tensor.made_by([temperature = options.temperature](const Trace& traced, Index at) {
    if (traced["chances"].at(at) == 0) return number(0);
    return apply(Op::kExp, term("next_logits", at) / number(temperature)) /
           series(traced["kept_logits"].columns(), apply(Op::kExp, along_row("kept_logits", {})));
  });
}

void add_next(Trace& trace, const DataFile& pass) {
  const Words labels = word_labels(bytes_in(pass, "next_tokens"));
  const Axis candidates = add_ids(trace, "next_ids", ids_in(pass, "next_ids"), labels).column_axis;
  trace.add_words("next_tokens", labels);
  trace.add("next_logits", matrix_in(pass, "next_logits")).as_list(candidates);
  Tensor& chances =
      trace.add("next_probabilities", matrix_in(pass, "next_probabilities")).as_list(candidates).from_zero_to_one();
  if (const Matrix logits = matrix_in(pass, "logits"); !logits.empty()) {
    trace.add("logits", logits).as_list({.name = "token", .first = 0}).unpublished();
    chances.made_by([count = logits.columns()](const Trace&, Index at) {
      return apply(Op::kExp, term("next_logits", at)) / series(count, apply(Op::kExp, along_row("logits", {})));
    });
  } else {
    chances.excuse = "inspector.recorded";
  }
  if (pass.arrays.contains("intact_probabilities"))
    trace.add("intact_probabilities", matrix_in(pass, "intact_probabilities")).as_list(candidates).from_zero_to_one();
}

void add_insights(Trace& trace, const DataFile& pass, int layer) {
  const Words guesses = word_labels(bytes_in(pass, "lens_tokens"));
  add_ids(trace, "lens_ids", ids_in(pass, "lens_ids"), guesses);
  trace.add_words("lens_tokens", guesses);
  trace.add("lens_probabilities", matrix_in(pass, "lens_probabilities")).as_list({.name = "layer"}).from_zero_to_one();
  const std::string target = word_labels(bytes_in(pass, "target_token")).front();
  trace.add_word("target_token", target);
  const Facts facts{{"token", target}};
  trace.add("target_by_layer", matrix_in(pass, "target_by_layer")).as_list({.name = "layer"}).from_zero_to_one().facts =
      facts;
  const Matrix shares = matrix_in(pass, "head_shares");
  trace.add("head_shares", shares).over({.name = "layer"}, {.name = "head"}).facts = facts;
  trace.add("layer_shares", shares.slice_rows(layer - 1, 1).reshaped(shares.columns(), 1))
      .over({.name = "head"}, {.name = ""})
      .about("head_shares", facts)
      .unpublished();

  for (const std::string name : {"previous_token", "induction"}) {
    if (!pass.arrays.contains(name)) continue;
    Tensor& habit = trace.add(name, matrix_in(pass, name)).over({.name = "layer"}, {.name = "head"}).from_zero_to_one();
    // Only the opened layer's weights are in the trace.
    habit.made_by([name, layer, places = habit_places(name, ids_in(pass, "ids"))](const Trace& traced, Index at) {
      if (at.row != layer - 1) return number(traced[name].at(at));
      return sum_over(count_of(places),
                      [&](int i) { return term("weights", {at.column, places[i].first, places[i].second}); }) /
             number(count_of(places));
    });
  }
}

void add_attention(Trace& trace, const DataFile& pass, const DataFile& attention, int heads) {
  const Axis tokens = trace["all_ids"].column_axis;
  Tensor& weights = trace.add("weights", matrix_in(attention, "weights"))
                        .stacked(heads)
                        .over(tokens.as(Role::kQuery), tokens.as(Role::kKey));
  weights.in_role(Role::kWeight).from_zero_to_one().allowed = causal_mask(weights.columns());
  trace.add("embedding_picture", matrix_in(pass, "embedding_picture")).over(tokens).unpublished();
  for (const auto& [name, role] :
       {std::pair("neuron_picture", Role::kPlain), {"key_picture", Role::kKey}, {"value_picture", Role::kValue}})
    trace.add(name, matrix_in(attention, name)).over(tokens).in_role(role).unpublished();
}

Task compute_gpt(Trace& trace, Memo& /*memo*/) {
  const Params& params = trace.params();
  const Order order{{params.text("model")}, Use::kWriting};
  Question question = question_of(params);
  question.target = params.integer("target");
  notice_trailing_space(trace);
  Answer pass;
  for (Task task = model_library().ask(question, pass); task.resume();) co_yield task.pause();
  add_writing_limit(trace, pass.refusal ? kMostGeneratedTokens : writing_limit(trace, pass, question));
  if (pass.refusal) co_return go_without(trace, *pass.refusal, order);

  const DecoderShape shape = shape_in(*pass.data);
  question.kind = Question::kAttention;
  question.target = -1;
  question.layer = std::min(params.integer("layer"), shape.layers);
  Answer attention;
  for (Task task = model_library().ask(question, attention); task.resume();)
    co_yield Task::Pause{1, task.pause().waiting};
  if (attention.refusal) co_return go_without(trace, *attention.refusal, order);
  if (question.layer < params.integer("layer"))
    trace.notice("no-such-layer", {{"layers", std::to_string(shape.layers)}});

  add_source(trace, question.model, pass.recorded);
  add_text(trace, *pass.data);
  add_sizes(trace, shape);
  add_next(trace, *pass.data);
  add_chances(trace, question.sampling);
  add_attention(trace, *pass.data, *attention.data, shape.heads);
  add_insights(trace, *pass.data, question.layer);
  const OpenedLayer opened{question, pass.recorded};
  for (const char* name : {"next_logits", "embedding_picture", "neuron_picture", "key_picture", "value_picture"})
    trace[name].excuse = opened.excuse();
  for (Task task = add_opened_layer(trace, opened); task.resume();) co_yield task.pause();
  explain_picture(trace, "embedding_picture", {"embedded", "token_vectors"});
  explain_picture(trace, "neuron_picture", {"neurons"});
  explain_picture(trace, "key_picture", {"k_turned", "k"});
  explain_picture(trace, "value_picture", {"v"});
}

void check_gpt(const Params& params) {
  check_model_name("model", params.text("model"));
  check_length(params, "prompt", kMostPromptCharacters);
  for (const std::string& name : params.words("ablate")) head_named("ablate", name);
}

// What was chosen for one prompt or model means nothing for another.
void follow_gpt(Params& next, const Params& before) {
  if (!next.same(before, "model")) reset_unedited(next, before, {"layer", "head", "ablate", "target", "query"});
  if (!next.same(before, "prompt")) reset_unedited(next, before, {"generate", "target", "query"});
}

}  // namespace

Lab gpt_lab() noexcept {
  Parameter generate = param::integer("generate", 0, 0, kMostGeneratedTokens).playing(3);
  generate.ceiling_rows = "possible_tokens";
  Parameter seed = param::seed("seed", 1).at(Place::kInFigure);
  seed.suggestions = recorded_seeds;
  Parameter prompt = verbatim_text("prompt", "When Mary and John went to the store, John gave a drink to");
  return {.id = "gpt",
          .parameters =
              {
                  prompt,
                  model_parameter(
                      {"openai-community/gpt2", "distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"}),
                  generate,
                  counted_by(param::integer("layer", 1, 1, kMostDecoderLayers), "head_shares"),
                  counted_by(param::integer("head", 1, 1, kMostDecoderHeads), "layer_shares").for_display(Place::kMain),
                  param::words("ablate", {}, 0),
                  param::real("temperature", 0, 0, 100).sliding(0, 2).at(Place::kInFigure),
                  param::integer("top_k", 0, 0, 1'000'000).at(Place::kInFigure),
                  param::real("top_p", 1, 0, 1).sliding(0, 1).at(Place::kInFigure),
                  seed,
                  param::integer("target", -1, -1, 1'000'000).at(Place::kMore),
                  param::integer("query", 0, 0, kMostPromptTokens + kMostGeneratedTokens).for_display(Place::kMore),
              },
          .check = check_gpt,
          .follow = follow_gpt,
          .compute = compute_gpt,
          .needs_recordings = always,
          .uses_models = true};
}

}  // namespace dikkat
