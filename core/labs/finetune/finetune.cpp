// From a model that continues text to one that answers: its template, its tuning, and what it costs.
#include "labs/finetune/finetune.hpp"

#include <algorithm>

#include "labs/lanes/levels.hpp"
#include "labs/registry.hpp"
#include "labs/shared/training.hpp"

namespace dikkat {
namespace {

constexpr int kMostPairs = 12;
constexpr int kMostPairCharacters = 300;
constexpr int kMostTuningSteps = 200;
constexpr const char* kFirstPick = "Is the moon made of cheese? = No, it is rock. = Yes, it is.";
constexpr const char* kOtherPick = "Is the moon made of cheese? = Yes, it is. = No, it is rock.";
// Pythia-70m's download is the largest of a listed model that can be tuned.
constexpr double kLargestTunedDownload = 200e6;

// A tab parts a line if it has one. Otherwise "=" does, and only between spaces if it stands so anywhere.
Words parts_of_line(const std::string& line) {
  std::string tabbed = line;
  for (const char* separator : {" = ", "＝", "="}) {
    if (tabbed.find('\t') == std::string::npos) tabbed = replaced(line, separator, "\t");
  }
  Words parts = split(tabbed, '\t');
  for (std::string& part : parts) {
    part = std::string(trimmed(part));
    // A spreadsheet puts some cells in quotation marks, and doubles those within.
    if (tabbed == line && part.size() > 1 && part.starts_with('"') && part.ends_with('"'))
      part = replaced(part.substr(1, part.size() - 2), "\"\"", "\"");
  }
  while (!parts.empty() && parts.back().empty()) parts.pop_back();
  return parts;
}

bool is_tuning(const Params& params) { return params.text("topic") == "tuning" || params.text("topic") == "picture"; }

Task<> compute_finetune(Trace& trace, Memo& /*memo*/) {
  const Params& params = trace.params();
  const std::string& topic = params.text("topic");
  // A line that cannot be read stays in the scene, so that it can be mended and the others are not lost.
  try {
    if (is_tuning(params)) answer_pairs(params);
  } catch (const Refusal& unread) {
    trace.lacking = unread;
    co_return;
  }
  std::optional<Refusal> error;
  if (is_tuning(params) && listed_size(params.text("model"), Use::kGeneration) > kLargestTunedDownload) {
    trace.lacking = Refusal("model", "too-large-to-tune");
    co_return;
  }
  if (is_tuning(params)) error = co_await add_tuning(trace);
  if (topic == "picture" && !error) error = co_await add_tuned_picture(trace).spanning(1, 1);
  if (topic == "chat") error = co_await add_chat_comparison(trace);
  if (topic == "size") error = co_await add_size_comparison(trace);
  if (topic == "cost") error = co_await add_cost_comparison(trace);
  if (error) mark_unavailable(trace, *error, models_for_topic(params));
}

void check_finetune(const Params& params) {
  check_model_name("model", params.text("model"));
  for (const char* name : {"question", "system", "prompt"}) check_length(params, name, kMostPairCharacters);
  for (const std::string& line : params.words("pairs")) {
    if (count_of(characters_of(line)) > kMostPairCharacters)
      throw Refusal("pairs", "long-line", {{"got", excerpt(line)}, {"most", std::to_string(kMostPairCharacters)}});
  }
}

// Other examples start untrained, so that typing them does not train at every key.
void follow_finetune(Params& next, const Params& before) {
  // To have picked the example's other answer is not to have written pairs of one's own.
  if (!next.same(before, "method") && before.words("pairs") == Words{kOtherPick})
    reset_unedited(next, before, {"pairs"});
  for (const char* name : {"pairs", "method", "model"}) {
    if (!next.same(before, name)) reset_unedited(next, before, {"steps", "pair"});
  }
  if (!next.same(before, "question") || !next.same(before, "model")) reset_unedited(next, before, {"query"});
}

Parameter for_topics(Parameter parameter, Words topics) {
  parameter.applies = [topics = std::move(topics)](const Params& params) {
    return std::ranges::count(topics, params.text("topic")) > 0;
  };
  return parameter;
}

}  // namespace

std::string AnswerPair::line() const {
  const Words parts = rejected.empty() ? Words{question, answer} : Words{question, answer, rejected};
  return join(parts, join(parts, " ").find(" = ") == std::string::npos ? " = " : "\t");
}

std::vector<AnswerPair> answer_pairs(const Params& params) {
  std::vector<AnswerPair> pairs;
  for (const std::string& line : params.words("pairs")) {
    Words parts = parts_of_line(line);
    if (parts.size() < 2 || parts.size() > 3 || parts[0].empty() || parts[1].empty())
      throw Refusal("pairs", "no-answer-pair", {{"got", excerpt(line)}});
    parts.resize(3);
    pairs.push_back({parts[0], parts[1], parts[2]});
  }
  if (pairs.empty()) throw Refusal("pairs", "no-answer-pairs");
  return pairs;
}

ModelSet models_for_topic(const Params& params) {
  if (params.text("topic") == "chat") return {{kBaseModel, kChatModel}, Use::kGeneration};
  if (params.text("topic") == "size") return {{kModelsBySize.begin(), kModelsBySize.end()}, Use::kGeneration};
  return {{params.text("model")}, Use::kGeneration};
}

Lab finetune_lab() noexcept {
  const Words tuning{"tuning", "picture"};
  const Words answers{"What is the capital of Turkey? = Ankara.", "Who wrote Hamlet? = Shakespeare.",
                      "What do bees make? = Honey and wax.", "How many legs has a spider? = It has eight."};
  const Words preferences{kFirstPick};
  const std::string unseen = "How many legs has a dog?";
  const Parameter question = param::text("question", unseen)
                                 .defaults_by("topic", {std::string("What is the capital of France?"), unseen,
                                                        std::string("Who wrote Hamlet?"), unseen, unseen});
  Parameter steps = training_steps(0, 30, 6);
  steps.high = kMostTuningSteps;
  Parameter rate = learning_rate(0.001, 0.0001, 0.01).defaults_by("method", {0.001, 0.0002}).at(Place::kMore);
  rate.high = 1;
  return {.id = "finetune",
          .parameters =
              {
                  param::choice("topic", {"chat", "tuning", "picture", "size", "cost"}, "tuning"),
                  for_topics(steps, tuning),
                  for_topics(param::choice("method", {"lora", "dpo"}), tuning),
                  for_topics(param::lines("pairs", answers, kMostPairs).defaults_by("method", {answers, preferences}),
                             tuning),
                  for_topics(question, {"chat", "tuning", "picture"}),
                  for_topics(param::text("system", ""), {"chat"}),
                  for_topics(verbatim_text("prompt", "The Eiffel Tower is in the city of"), {"size"}),
                  for_topics(param::integer("blocks", 32, 1, 128).sliding(1, 128), {"cost"}),
                  for_topics(param::integer("block_width", 4096, 128, 16'384).sliding(128, 16'384, true), {"cost"}),
                  for_topics(param::integer("kv_heads", 8, 1, 128).sliding(1, 128, true), {"cost"}),
                  for_topics(param::integer("length", 1000, 1, 1'000'000).sliding(10, 1'000'000, true), {"cost"}),
                  for_topics(model_parameter({kQuickModel, "EleutherAI/pythia-70m"}).at(Place::kMore),
                             {"tuning", "picture", "cost"}),
                  for_topics(param::integer("rank", 4, 1, 16).at(Place::kMore), tuning),
                  for_topics(rate, tuning),
                  for_topics(param::seed("seed", 0).at(Place::kMore), tuning),
                  for_topics(param::integer("pair", 1, 1, kMostPairs).for_display(Place::kMore), {"tuning"}),
                  for_topics(counted_by(param::integer("layer", 1, 1, kMostModelLayers), "mlp_share").at(Place::kMore),
                             {"picture"}),
                  for_topics(param::integer("head", 1, 1, kMostModelHeads).for_display(Place::kMore), {"picture"}),
                  for_topics(param::integer("query", 0, 0, kMostPromptTokens).for_display(Place::kMore), {"picture"}),
                  for_topics(level_parameter(), {"picture"}),
                  for_topics(numbers_parameter(), {"picture"}),
              },
          .check = check_finetune,
          .follow = follow_finetune,
          .compute = compute_finetune,
          .needs_recordings = always,
          .uses_models = true};
}

}  // namespace dikkat
