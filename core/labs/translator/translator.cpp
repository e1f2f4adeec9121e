// A whole Transformer, trained on the spot.
#include "labs/registry.hpp"
#include "labs/shared/inputs.hpp"
#include "labs/shared/text_language.hpp"
#include "labs/translator/own_pairs.hpp"
#include "labs/translator/reports.hpp"
#include "labs/translator/rnn.hpp"
#include "labs/translator/tasks.hpp"

namespace dikkat {
namespace {

constexpr int kExamplesShown = 40;

Words dataset_inputs() { return {"task", "pairs", "language", "target_language", "hold_out"}; }

// The check needs the dataset too, and runs on every keystroke, so it is kept outside the runner's memo.
std::shared_ptr<const Dataset> dataset_of(const Params& params) {
  static Memo latest;
  return latest.keep("data", params, dataset_inputs(),
                     [&] { return std::make_shared<const Dataset>(read_dataset(params)); });
}

void check_translator(const Params& params) {
  check_heads(params);
  const auto kept = dataset_of(params);
  const Dataset& data = *kept;
  const int typed = count_of(data.words_of_source(params.text("source")));
  if (typed > kLongestSentence)
    throw Refusal("source", "long-sentence",
                  {{"got", std::to_string(typed)}, {"most", std::to_string(kLongestSentence)}});
  const double width = params.number("width");
  const double per_word = width * (20 * params.number("depth") * width + count_of(data.target_words));
  check_joint_limit("width", "batch × longest sentence × width × (20 × depth × width + target words)",
                    params.number("batch") * data.longest_sentence * per_word, 1e8);
  check_joint_limit("width", "width × (20 × depth × width + words)", per_word + width * data.source_words.size(), 2e6);
}

void add_examples(Trace& trace, const Trainer& trainer, const Dataset& data) {
  std::array<Words, 3> columns;
  const int stride = std::max(1, count_of(data.held_out) / kExamplesShown);
  for (int i = 0; i < count_of(data.held_out); i += stride) {
    columns[0].push_back(join(data.source_text(data.held_out[i].source), " "));
    columns[1].push_back(join(data.target_text(data.held_out[i].target), " "));
    columns[2].push_back(join(data.target_text(trainer.translations()[i]), " "));
  }
  trace.add_words("example_sources", std::move(columns[0]));
  trace.add_words("example_targets", std::move(columns[1]));
  trace.add_words("example_translations", std::move(columns[2]));
  trace.add("pair_counts", Matrix{{static_cast<float>(data.training.size()), static_cast<float>(data.held_out.size())}})
      .as_list({})
      .counting();
}

// For the exported script, which builds the same dataset.
void keep_corpus(Trace& trace, const Dataset& data) {
  trace.keep_words("grammar_english", grammar_words(0));
  trace.keep_words("grammar_words", grammar_words(trace.params().text("task") == "turkish" ? 1 : 2));
  if (trace.params().words("pairs").empty()) return;
  Words sources;
  Words targets;
  for (const std::vector<Pair>* pairs : {&data.training, &data.held_out}) {
    for (const Pair& pair : *pairs) {
      sources.push_back(join(data.source_text(pair.source), " "));
      targets.push_back(join(data.target_text(pair.target), " "));
    }
  }
  trace.keep_words("pair_sources", std::move(sources));
  trace.keep_words("pair_targets", std::move(targets));
}

void notice_own_pairs(Trace& trace, const Dataset& data) {
  if (data.numbered) trace.notice("numbered-pairs");
  notice_misreading(trace, "language", data.misread_source);
  if (data.held_out.empty() && trace.params().flag("hold_out")) trace.notice("no-held-out");
  if (data.held_out.empty() || count_of(data.held_out) >= kFewHeldOut) return;
  Words sources;
  for (const Pair& pair : data.held_out) sources.push_back(join(data.source_text(pair.source), " "));
  trace.notice("few-held-out", {{"count", std::to_string(sources.size())},
                                {"all", std::to_string(sources.size() + data.training.size())},
                                {"sources", excerpt(join(sources, "; "), 80)},
                                {"@control", "param.hold_out.label"}});
}

Task train_and_report(Trace& trace, std::string prefix, Trainer& trainer, const Dataset& data) {
  for (Task training = trainer.train_to(trace.params().integer("steps")); training.resume();)
    co_yield training.progress();
  report_training(trace, prefix, trainer, data);
}

Task report_transformer(Trace& trace, Trainer& trainer, const Dataset& data) {
  for (Task training = train_and_report(trace, "", trainer, data); training.resume();) co_yield training.progress();
  add_examples(trace, trainer, data);
  keep_corpus(trace, data);
  const auto& model = static_cast<const Transformer&>(trainer.model());
  for (Task judging = report_alignment(trace, model, trainer.state().weights, data); judging.resume();) co_yield 1;
}

// What the weights depend on, given what their start does. Before the first step, the rate is no part of it.
Words after_training(Words inputs, const Params& params) {
  inputs.emplace_back("steps");
  if (params.integer("steps") > 0) inputs.emplace_back("learning_rate");
  return inputs;
}

Task compute_translator(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  const TrainerOptions options{params.seed("seed"), params.integer("batch"), params.real("learning_rate")};
  const auto data = dataset_of(params);
  const int source_words = data->source_words.size();
  const int target_words = count_of(data->target_words);
  notice_own_pairs(trace, *data);
  co_yield 0;

  Words inputs = dataset_inputs();
  inputs.insert(inputs.end(), {"seed", "batch", "width"});
  const float rnn_share = params.flag("rnn") ? 0.45F : 0;
  if (params.flag("rnn")) {
    Trainer& rival = memo.keep("rnn", params, inputs, [&] {
      return Trainer(std::make_shared<Rnn>(source_words, target_words, params.integer("width")), data, options);
    });
    rival.set_learning_rate(options.learning_rate);
    Task report = add_kept_part(trace, memo, "rnn report", after_training(inputs, params),
                                [&](Trace& part) { return train_and_report(part, "rnn_", rival, *data); });
    while (report.resume()) co_yield report.progress() * rnn_share;
  }

  inputs.insert(inputs.end(), {"heads", "depth", "positions", "causal"});
  Trainer& trainer = memo.keep("transformer", params, inputs, [&] {
    const TransformerShape shape{source_words,
                                 target_words,
                                 params.integer("width"),
                                 params.integer("heads"),
                                 params.integer("depth"),
                                 params.flag("positions"),
                                 params.flag("causal")};
    return Trainer(std::make_shared<Transformer>(shape), data, options);
  });
  trainer.set_learning_rate(options.learning_rate);
  inputs = after_training(inputs, params);
  Task report = add_kept_part(trace, memo, "report", inputs,
                              [&](Trace& part) { return report_transformer(part, trainer, *data); });
  while (report.resume()) co_yield rnn_share + (1 - rnn_share) * report.progress();

  inputs.emplace_back("source");
  Task sentence = add_kept_part(trace, memo, "sentence", inputs, [&](Trace& part) {
    return report_sentence(part, static_cast<const Transformer&>(trainer.model()), trainer.state().weights, *data);
  });
  while (sentence.resume()) co_yield 1;
}

// With the learner's own pairs, the sentence starts as their first.
std::optional<Value> first_own_source(const Params& params) {
  const PairTexts texts = split_pairs(params.words("pairs"));
  return texts.sources.empty() ? std::nullopt : std::optional<Value>(texts.sources.front());
}

// A sentence goes with the pairs that it came from. One that the learner typed stays if most of its words are known.
void follow_source(Params& next, const Params& before) {
  Words unknown;
  const auto data = dataset_of(next);
  const std::size_t known = data->source_words.numbers(data->words_of_source(next.text("source")), &unknown).size();
  if (known > unknown.size() && first_own_source(before) != next.value("source")) return;
  const std::optional<Value> first = first_own_source(next);
  first ? next.set("source", *first) : next.reset("source");
}

void follow_pairs(Params& next, const Params& before) {
  const auto changed = [&](const char* name) { return !next.same(before, name); };
  if (changed("pairs")) {
    const PairTexts texts = split_pairs(next.words("pairs"));
    const PairTexts old = split_pairs(before.words("pairs"));
    if (!changed("language")) follow_language(next, "language", texts.sources, old.sources);
    if (!changed("target_language") && next.text("target_language") != "auto")
      follow_language(next, "target_language", texts.targets, old.targets);
  }
  if ((changed("pairs") || changed("task")) && !changed("source")) follow_source(next, before);
  if ((changed("pairs") || changed("source")) && !changed("decoded")) next.reset("decoded");
}

}  // namespace

Lab translator_lab() noexcept {
  Parameter source = param::text("source", "")
                         .defaults_by("task", {std::string("kedi masaya çıktı"), std::string("猫 爬上 桌子"),
                                               std::string("a b c d e")});
  source.implied = first_own_source;
  Parameter task = param::choice("task", {"turkish", "chinese", "reverse"});
  task.applies = [](const Params& params) { return params.words("pairs").empty(); };
  const auto of_own_pairs = [](Parameter parameter) {
    parameter.applies = [](const Params& params) { return !params.words("pairs").empty(); };
    return std::move(parameter).at(Place::kMore);
  };
  Parameter decoded = param::integer("decoded", 0, 0, limit::kTokens).playing(1).for_display();
  decoded.ceiling_rows = "probabilities";
  Parameter layer = param::integer("layer", 1, 1, 6).up_to("depth").for_display();
  layer.applies = [](const Params& params) { return params.integer("depth") > 1; };

  return {.id = "translator",
          .parameters =
              {
                  training_steps(0, 400, 80),
                  source,
                  task,
                  param::seed("seed", 0),
                  learning_rate(0.005, 0.0001, 10),
                  param::integer("width", 32, 2, 256).at(Place::kMore),
                  head_count(2).at(Place::kMore),
                  param::integer("depth", 1, 1, 6).at(Place::kMore),
                  param::integer("batch", 16, 1, limit::kBatch).at(Place::kMore),
                  param::lines("pairs", {}).at(Place::kMore),
                  of_own_pairs(param::choice("language", {"tr", "en", "zh"}, "en")),
                  of_own_pairs(param::choice("target_language", {"auto", "tr", "en", "zh"})),
                  of_own_pairs(param::flag("hold_out", true)),
                  param::flag("causal", true).at(Place::kInFigure),
                  param::flag("positions", true).at(Place::kInFigure),
                  param::flag("rnn", false).at(Place::kInFigure),
                  param::choice("block",
                                {"source", "encoder-self", "encoder-ff", "target", "decoder-self", "decoder-cross",
                                 "decoder-ff", "output"},
                                "decoder-cross")
                      .for_display(),
                  layer,
                  param::integer("head", 1, 1, limit::kHeads).up_to("heads").for_display(),
                  decoded,
              },
          .check = check_translator,
          .check_reads = {"task", "pairs", "language", "target_language", "source", "width", "heads", "depth", "batch"},
          .follow = follow_pairs,
          .compute = compute_translator};
}

}  // namespace dikkat
