// A published decoder-only model on the learner's prompt.
#include <algorithm>

#include "labs/gpt/front.hpp"
#include "labs/gpt/opened_head.hpp"
#include "labs/gpt/results.hpp"
#include "labs/gpt/sweep.hpp"
#include "labs/lanes/levels.hpp"
#include "labs/registry.hpp"
#include "labs/shared/chat.hpp"
#include "labs/shared/costs.hpp"
#include "library/recordings.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

constexpr int kMostPromptCharacters = 8'000;
constexpr int kMostExchanges = 20;

// What the model reads for one of the two prompts.
std::string text_for(const Params& params, const std::string& prompt) {
  const ChatTemplate* form = params.flag("chat") ? chat_template_of(params.text("model")) : nullptr;
  return form != nullptr ? chat_text(*form, params.text("system"), params.words("turns"), params.text(prompt))
                         : params.text(prompt);
}

// A text without changes, and with nothing written after it.
Run plain_run(const Params& params, const std::string& prompt = "prompt") {
  return {params.text("model"), Use::kGeneration, TextInput{.text = text_for(params, prompt)}};
}

// The scene's run, still without its changes.
Run run_of(const Params& params) {
  Run run = plain_run(params);
  TextInput& input = std::get<TextInput>(run.input);
  input.generation = {params.integer("generate"),
                      {params.real("temperature"), params.integer("top_k"), params.real("top_p"), true},
                      params.seed("seed")};
  if (!params.text("other_prompt").empty()) input.other_text = text_for(params, "other_prompt");
  return run;
}

Generation& generation_of(Run& run) { return std::get<TextInput>(run.input).generation; }

int written_in(const Params& params, const Response& summary) {
  const std::vector<int> ended = summary.integers("ended_after");
  return ended.empty() ? params.integer("generate") : ended.front();
}

// The token that is followed through the layers: `target`, or else the likeliest.
int target_of(const Params& params, const Response& summary) {
  const int target = params.integer("target");
  return target >= 0 && target < shape_in(summary).vocabulary ? target : summary.integers("next_ids").front();
}

// A tokenizer joins a space to the word after it. One that is left alone at the end is rare in any text.
void notice_trailing_space(Trace& trace) {
  const std::string& prompt = trace.params().text("prompt");
  if (!text_for(trace.params(), "prompt").ends_with(' ') || trimmed(prompt).empty()) return;
  trace.add_notice(
      {.code = "trailing-space", .remedy = {{"prompt", prompt.substr(0, prompt.find_last_not_of(' ') + 1)}}});
}

// How many tokens Write goes on to: up to the end token, or without the model as far as this text was recorded.
int writing_limit(Trace& trace, const Response& summary, Run run) {
  if (const std::vector<int> ended = summary.integers("ended_after"); !ended.empty()) return ended.front();
  // The front page's scene has its own recording, and that of what follows may not have been loaded yet.
  if (!summary.recorded || is_front_scene(trace.params())) return kMostGeneratedTokens;
  const int target = trace.params().integer("target");
  const Fetch needed = target < 0 ? Fetch{"ids"} : Fetch{"lens", {.columns = {target}}};
  int& tokens = generation_of(run).tokens;
  const int written = tokens;
  for (++tokens; is_recorded(run, needed);) ++tokens;
  const int recorded = tokens - 1;
  if (recorded > 0 && recorded == written) trace.notice("recording-ends");
  // With none recorded, Write leads to the offer of the download.
  return recorded > 0 ? recorded : kMostGeneratedTokens;
}

void add_writing_limit(Trace& trace, int tokens) { trace.add("possible_tokens", Matrix(tokens, 1)).unpublished(); }

// Without the model, the seeds whose draws were recorded are offered, since any other would need the download.
void add_recorded_seeds(Trace& trace, Run run) {
  constexpr int kSeedsTried = 8;
  Generation& generation = generation_of(run);
  if (generation.sampling.temperature == 0 || models_of(trace).is_present(run.model, run.use)) return;
  generation.tokens = std::max(generation.tokens, 1);
  Words seeds;
  for (generation.seed = 1; generation.seed <= kSeedsTried; ++generation.seed) {
    if (is_recorded(run, {"ids"})) seeds.push_back(std::to_string(generation.seed));
  }
  trace.keep_words("recorded_seeds", std::move(seeds));
}

// Without results, the picture still has its tokens if a tokenizer is here.
Task<> give_up(Trace& trace, Refusal error) {
  const Params& params = trace.params();
  add_writing_limit(trace, kMostGeneratedTokens);
  mark_unavailable(trace, error, {{params.text("model")}, Use::kGeneration});
  if (!is_absence(error) || !models_of(trace).is_present(params.text("model"), Use::kTokenizer)) co_return;
  const Response tokens = co_await models_of(trace).fetch(
      {params.text("model"), Use::kTokenizer, TextInput{text_for(params, "prompt")}}, {{"ids"}});
  if (tokens.has("ids") && tokens.matrix("ids").size() <= kMostPromptTokens) add_text(trace, tokens, 0);
}

// The ghost of the answer: what the model gives after the same text when nothing is changed.
Task<std::optional<Refusal>> add_unchanged(Trace& trace, const Response& summary) {
  const std::vector<int> ids = summary.integers("ids");
  Run same_text = plain_run(trace.params());
  std::get<TextInput>(same_text.input).continuation = {ids.end() - written_in(trace.params(), summary), ids.end()};
  const Response unchanged = co_await models_of(trace).fetch(
      same_text, {{"probabilities", {.columns = summary.integers("next_ids")}}, {"next_ids"}, {"next_probabilities"}});
  if (unchanged.error) co_return unchanged.error;
  trace.add("intact_probabilities", unchanged.matrix("probabilities"))
      .as_list(trace["next_ids"].column_axis)
      .from_zero_to_one();
  trace.add("intact_best", unchanged.matrix("next_probabilities").slice_columns(0, 1))
      .as_list(labelled_axis("token", {word_labels(unchanged.tokens("next_ids")).front()}))
      .about("intact_probabilities")
      .from_zero_to_one()
      .unpublished();
  co_return std::nullopt;
}

OpenedLayer opened_layer_of(Trace& trace, const Run& run, const Response& summary) {
  const int layer = std::min(trace.params().integer("layer"), shape_in(summary).decoder_layers);
  if (layer < trace.params().integer("layer")) trace.notice("no-such-layer", {{"layers", std::to_string(layer)}});
  return {run, layer_prefix("decoder", layer), summary.recorded};
}

void add_outline(Trace& trace, const Response& summary) {
  add_source(trace, trace.params().text("model"), summary.recorded);
  add_text(trace, summary, written_in(trace.params(), summary));
  add_sizes(trace, shape_in(summary));
  add_costs(trace, {cost_sizes_of(shape_in(summary), trace["all_ids"].columns())},
            labelled_axis("model", {word_in(trace, "model_name")}));
  add_lines(trace, summary);
  add_lens(trace, summary);
}

// The first layer whose attention a change reaches, and the first whose input it does. Both count from 1.
std::pair<int, int> first_changed(const Changes& changes) {
  int attention = kMostModelLayers + 1;
  int input = attention;
  for (const TensorChange& change : changes) {
    const TensorName name(change.tensor);
    const bool before_layer = name.layer == 0 || name.last == "stream_in";
    attention = std::min(attention, std::max(name.layer, 1) + (name.last == "stream_out" ? 1 : 0));
    input = std::min(input, before_layer ? 1 : name.layer + 1);
  }
  return {attention, input};
}

// All that follows from a run. Returns why some of it could not be had; the picture shows the rest.
Task<std::optional<Refusal>> add_results(Trace& trace, Run run, Response summary) {
  const ModelShape shape = shape_in(summary);
  const OpenedLayer opened = opened_layer_of(trace, run, summary);
  const int layer = TensorName(opened.prefix).layer;
  const int target = target_of(trace.params(), summary);
  add_outline(trace, summary);
  add_next(trace, summary);
  trace["next_logits"].why_no_rule = opened.why_no_rule();
  add_chances(trace, generation_of(run).sampling);
  std::vector<Fetch> fetches = column_fetches(opened, shape);
  for (const std::vector<Fetch>& more : {opened.operation_lists(), target_fetches(target)})
    fetches.insert(fetches.end(), more.begin(), more.end());
  const Response detail = co_await models_of(trace).fetch(run, fetches);
  add_writing_limit(trace, detail.has("lens") ? writing_limit(trace, summary, run) : kMostGeneratedTokens);
  if (detail.has("head_shares") && detail.has("vocabulary")) add_target(trace, detail, layer);
  // A recording of a changed run has none of the opened layer's vectors, but they can be had from the unchanged run's.
  if (summary.recorded && !detail.has(opened.prefix + "v") && !run.changes.empty() && generation_of(run).tokens == 0 &&
      layer < first_changed(run.changes).second) {
    const OpenedLayer unchanged{plain_run(trace.params()), opened.prefix, true};
    const Response columns = co_await models_of(trace).fetch(unchanged.run, column_fetches(unchanged, shape));
    co_await add_changed_head(trace, columns, unchanged, shape, {trace.params(), false},
                              detail.matrix(opened.prefix + "weights"));
  }
  co_await add_opened_results(trace, detail, opened, shape);
  add_head_patterns(trace, summary, layer);
  add_embedding_picture(trace, detail, {});
  if (detail.error) co_return detail.error;
  const std::optional<Refusal> error = run.changes.empty() ? std::nullopt : co_await add_unchanged(trace, summary);
  co_await add_matters(trace, run, target, summary.recorded);
  co_return error;
}

// A changed run that was not recorded: the layers before the change are those of the unchanged one, and the changed
// attention itself is worked out here. None of it is published, since the scene's results are not known.
Task<> add_unchanged_part(Trace& trace, Response summary, Interventions changes, std::pair<int, int> changed) {
  const ModelShape shape = shape_in(summary);
  const OpenedLayer opened = opened_layer_of(trace, plain_run(trace.params()), summary);
  Trace part(trace.params(), trace.models());
  add_outline(part, summary);
  add_count(part, "known_layers", changed.first - 1);
  part.add("intact_probabilities", summary.matrix("next_probabilities"))
      .as_list(labelled_axis("token", word_labels(summary.tokens("next_ids"))))
      .from_zero_to_one();
  const Response columns = co_await models_of(trace).fetch(opened.run, column_fetches(opened, shape));
  add_embedding_picture(part, columns, changes);
  if (TensorName(opened.prefix).layer < changed.second)
    co_await add_changed_head(part, columns, opened, shape, changes);
  for (const Tensor& tensor : part.listing())
    (trace.add(tensor.name, {}) = tensor).published = tensor.name == "weights";
  for (const char* name : {"source", "model_name", "millions"}) trace.keep_words(name, *part.find_words(name));
}

// The script reads these, since what the learner typed may have commas in it.
void keep_entries(Trace& trace, const Interventions& changes) {
  const auto keep = [&](const char* name, const auto& entries) {
    Words texts;
    for (const auto& entry : entries) texts.push_back(entry.text());
    trace.keep_words(name, std::move(texts));
  };
  keep("edit_entries", changes.edits);
  keep("cut_entries", changes.cuts);
  keep("patch_entries", changes.patches);
  if (!changes.edits.empty() || !changes.cuts.empty()) trace.keep_words("changes_attention", {});
}

// For the script and the view: the messages before the prompt, with their new lines.
void keep_chat(Trace& trace) {
  const Params& params = trace.params();
  const ChatTemplate* form = params.flag("chat") ? chat_template_of(params.text("model")) : nullptr;
  if (form == nullptr) return;
  Words messages{params.text("system").empty() ? form->system : params.text("system")};
  messages.insert(messages.end(), params.words("turns").begin(), params.words("turns").end());
  for (std::string& message : messages) message = replaced(message, "↵", "\n");
  trace.keep_words("earlier_messages", std::move(messages));
}

// Why the second prompt cannot be used, if it cannot.
std::optional<Refusal> second_prompt_fault(const Params& params, const Response& own, const Response& other) {
  const Words& patches = params.words("patch");
  if (params.text("other_prompt").empty())
    return patches.empty() ? std::nullopt
                           : std::optional(Refusal("patch", "no-other-prompt", {{"got", excerpt(patches.front())}}));
  // The engine calls any text "prompt".
  if (other.error)
    return other.error->subject() == "prompt" ? Refusal("other_prompt", "other-prompt").because(*other.error)
                                              : other.error;
  const auto length = [](const Response& response) { return std::to_string(response.matrix("ids").size()); };
  if (length(own) == length(other)) return std::nullopt;
  return Refusal("other_prompt", "prompt-lengths", {{"got", length(other)}, {"own", length(own)}});
}

Task<> compute_gpt(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  ModelLibrary& models = models_of(trace);
  const ModelSet wanted{{params.text("model")}, Use::kGeneration};
  Interventions changes(params, false);
  Run run = run_of(params);
  notice_trailing_space(trace);
  if (params.flag("chat") && chat_template_of(params.text("model")) == nullptr)
    trace.add_notice(
        {"no-template", {{"model", model_label(params.text("model"))}}, {{"model", std::string(kChatModel)}}});
  keep_chat(trace);
  keep_entries(trace, changes);

  Response own;
  Response other;
  AttentionSizes sizes;
  const bool has_other = !params.text("other_prompt").empty();
  if (changes.count() > 0 || has_other) {
    own = co_await models.fetch(plain_run(params), {{"shape"}, {"ids"}, {"next_ids"}}).spanning(0, 0.4F);
    if (own.error) co_return co_await give_up(trace, *own.error);
    if (has_other) other = co_await models.fetch(plain_run(params, "other_prompt"), {{"ids"}}).spanning(0.4F, 0.4F);
    const ModelShape shape = shape_in(own);
    const int prompt = own.matrix("ids").size();
    const int tokens = prompt + params.integer("generate");
    sizes[""] = {shape.decoder_layers, shape.heads, shape.head_width, shape.width, tokens, tokens, true, prompt};
  }
  std::optional<Refusal> fault = second_prompt_fault(params, own, other);
  if (fault && !is_absence(*fault) && !sizes.empty()) sizes[""].patchable = 0;
  if (!sizes.empty() && !check_interventions(trace, sizes)) {
    add_text(trace, own, 0);
    add_writing_limit(trace, kMostGeneratedTokens);
    if (fault && trace.lacking->subject() == "patch") trace.lacking = fault;
    co_return;
  }
  run.changes = changes_of(changes, sizes, gpt_result_name);

  const Response summary = co_await models.fetch(run, summary_fetches()).spanning(sizes.empty() ? 0 : 0.4F, 1);
  add_recorded_seeds(trace, run);
  if (summary.error) {
    const bool has_start = is_absence(*summary.error) && !run.changes.empty() && params.integer("generate") == 0;
    const Response unchanged = has_start ? co_await models.fetch(plain_run(params), summary_fetches()) : summary;
    if (!unchanged.error) co_await add_unchanged_part(trace, unchanged, changes, first_changed(run.changes));
    if (unchanged.error) co_return co_await give_up(trace, *summary.error);
    add_writing_limit(trace, kMostGeneratedTokens);
    co_return mark_unavailable(trace, *summary.error, wanted);
  }
  if (const std::optional<Refusal> error = co_await add_results(trace, run, summary).spanning(1, 1)) fault = error;
  if (has_other && !fault) {
    changes.patches.clear();
    run.changes = changes_of(changes, sizes, gpt_result_name);
    generation_of(run) = {};
    fault = co_await add_sweep(trace, memo, run, own.integers("ids"), other.integers("ids"), target_of(params, own));
  }
  if (fault) mark_unavailable(trace, *fault, wanted);
}

void check_gpt(const Params& params) {
  check_model_name("model", params.text("model"));
  for (const char* name : {"prompt", "other_prompt", "system", "turns"})
    check_length(params, name, kMostPromptCharacters);
  const Interventions read(params, false);
}

// What was chosen for one prompt or model means nothing for another.
void follow_gpt(Params& next, const Params& before) {
  if (!next.same(before, "model"))
    reset_unedited(next, before, {"layer", "head", "ablate", "edits", "cut", "patch", "target", "query"});
  for (const char* name : {"prompt", "chat", "system", "turns"}) {
    if (!next.same(before, name)) reset_unedited(next, before, {"generate", "target", "query"});
  }
  for (const char* name :
       {"model", "prompt", "chat", "system", "turns", "other_prompt", "ablate", "edits", "cut", "target"}) {
    if (!next.same(before, name)) reset_unedited(next, before, {"swept"});
  }
  // The second prompt that goes with the tower was only suggested, and fits no other.
  if (!next.same(before, "prompt") && before.text("other_prompt") == kArenaPrompt && before.words("patch").empty())
    reset_unedited(next, before, {"other_prompt"});
}

}  // namespace

Lab gpt_lab() noexcept {
  Parameter generate = param::integer("generate", 0, 0, kMostGeneratedTokens).playing(1);
  generate.ceiling_rows = "possible_tokens";
  Parameter seed = param::seed("seed", 1).at(Place::kInFigure);
  seed.suggestions_in = "recorded_seeds";
  Parameter swept =
      counted_by(param::integer("swept", 0, 0, (kMostModelLayers + 1) * kMostPromptTokens).playing(30).at(Place::kMore),
                 "sweep_cells");
  swept.applies = [](const Params& params) { return !params.text("other_prompt").empty(); };
  Parameter system = verbatim_text("system", "").at(Place::kInFigure);
  Parameter turns = param::lines("turns", {}, 2 * kMostExchanges).at(Place::kInFigure);
  system.applies = turns.applies = [](const Params& params) { return params.flag("chat"); };
  return {.id = "gpt",
          .parameters =
              {
                  verbatim_text("prompt", "When Mary and John went to the store, John gave a drink to"),
                  model_parameter({"openai-community/gpt2", "EleutherAI/pythia-14m", "EleutherAI/pythia-70m",
                                   "distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"}),
                  generate,
                  counted_by(param::integer("layer", 1, 1, kMostModelLayers), "mlp_share"),
                  counted_by(param::integer("head", 1, 1, kMostModelHeads), "layer_shares").for_display(Place::kMain),
                  param::words("ablate", {}, 0),
                  param::real("temperature", 0, 0, 100).sliding(0, 2).at(Place::kInFigure),
                  param::integer("top_k", 0, 0, 1'000'000).at(Place::kInFigure),
                  param::real("top_p", 1, 0, 1).sliding(0, 1).at(Place::kInFigure),
                  seed,
                  param::integer("target", -1, -1, 1'000'000).at(Place::kMore),
                  param::integer("query", 0, 0, kMostPromptTokens + kMostGeneratedTokens).for_display(Place::kMore),
                  level_parameter(),
                  numbers_parameter(),
                  edits_parameter(),
                  cut_parameter(),
                  verbatim_text("other_prompt", "").at(Place::kMore),
                  param::words("patch", {}, 0).at(Place::kMore),
                  swept,
                  param::flag("chat", false).at(Place::kInFigure),
                  system,
                  turns,
              },
          .check = check_gpt,
          .follow = follow_gpt,
          .compute = compute_gpt,
          .needs_recordings = [](const Params& params) { return !is_front_scene(params); },
          .uses_models = true};
}

}  // namespace dikkat
