#include <algorithm>

#include "labs/finetune/finetune.hpp"
#include "labs/finetune/view/adapter_figure.hpp"
#include "labs/gpt/view/picture.hpp"
#include "labs/shared/chat.hpp"
#include "labs/shared/view/cost_figures.hpp"
#include "labs/shared/view/model_panel.hpp"
#include "labs/view/registry.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

NoteSpec quotation(const std::string& text, bool goes_on = false) {
  return {
      .text = {text.empty() ? "note.nothing" : "note.as-written", {{"text", as_turn(text) + (goes_on ? " …" : "")}}},
      .prominent = true,
      .lines_kept = 2};
}

std::vector<int> integers_of(const Tensor& list) { return {list.values.flat().begin(), list.values.flat().end()}; }

void add_chat_topic(Layout& layout) {
  const Trace& trace = layout.trace;
  const Facts facts = source_facts(trace);
  Panel& answers = layout.panel("compared");
  for (const std::string name : {"continued", "untuned_answer", "tuned_answer"})
    answers.add(name, quotation(word_in(trace, name.c_str()), trace.find_words(name + "_goes_on") != nullptr), facts)
        .new_row();
  Panel& document = layout.panel("document");
  document.add("document", ChipsSpec{.tensor = "document_ids",
                                     .look = ChipsSpec::kBarePieces,
                                     .marked = integers_of(trace["hidden_places"])});
  document.add_button({.name = "open-chat", .label = {"action.open-chat"}, .opens_lab = "gpt", .opens_step = "chat"})
      .new_row();
  layout.suggestion = {"document_ids"};
  layout.flows.push_back({{"question"},
                          {{"continued", "untuned_answer", "tuned_answer"}, {"document", "document", "document"}},
                          {},
                          {"question"},
                          {"tuned_answer"}});
  layout.flows.push_back({{"question"}, {{"untuned_answer"}, {"tuned_answer"}}});
}

TableSpec pair_table(const Trace& trace, int chosen) {
  const Words& questions = *trace.find_words("questions");
  return {.header = {{"table.question"}, {"table.answer"}},
          .rows = count_of(questions),
          .row =
              [&trace, &questions](int row) {
                const std::string& answer = trace.find_words("answers")->at(row);
                const bool is_right = answer == trace.find_words("wanted")->at(row);
                return TableSpec::Row{{.text = questions[row]},
                                      {.text = (is_right ? "✓ " : "") + as_turn(answer), .strong = is_right}};
              },
          .width = 380,
          .sets = [](int row) { return Assignments{{"pair", row + 1.0}}; },
          .chosen = chosen};
}

// Choosing the second row makes it the first.
TableSpec preference_table(const Trace& trace, int pair) {
  return {.header = {{"table.side"}, {"table.answer-text"}, {"table.share"}},
          .rows = 2,
          .row =
              [&trace, pair](int row) {
                const std::string& rejected = trace.find_words("rejected")->at(pair);
                const std::string& worse = rejected.empty() ? trace.find_words("answers_before")->at(pair) : rejected;
                return TableSpec::Row{
                    {.message = {row == 0 ? "axis.side.label.chosen" : "axis.side.label.rejected"}, .strong = row == 0},
                    {.text = as_turn(row == 0 ? trace.find_words("wanted")->at(pair) : worse)},
                    {.cell = Cell{"shares", {0, pair, row}}}};
              },
          .width = 340,
          .sets =
              [&trace, pair](int row) {
                Words lines = trace.params().words("pairs");
                AnswerPair swapped = answer_pairs(trace.params())[pair];
                if (swapped.rejected.empty()) swapped.rejected = as_turn(trace.find_words("answers_before")->at(pair));
                std::swap(swapped.answer, swapped.rejected);
                if (row == 1) lines[pair] = swapped.line();
                return Assignments{{"pairs", lines}};
              },
          .chosen = 0};
}

void add_loss_panel(Layout& layout, int text) {
  const Trace& trace = layout.trace;
  const std::vector<int> starts = integers_of(trace["answer_starts"]);
  ChipsSpec tokens{.tensor = "text_" + std::to_string(text) + "_ids", .look = ChipsSpec::kBarePieces};
  BarsSpec chances{.series = {{"token_chances"}}, .percent = true};
  for (int i = starts[text]; i < starts[text + 1]; ++i) {
    tokens.marked.push_back(trace[tokens.tensor].columns() - starts[text + 1] + i);
    chances.columns.push_back(i);
  }
  Panel& panel = layout.panel("carried");
  panel.add("carried", tokens);
  panel.add("chances", chances, source_facts(trace)).arrow();
}

void add_adapter_panel(Layout& layout) {
  const Trace& trace = layout.trace;
  Panel& panel = layout.panel("adapter");
  panel.add("lora", make_adapter_figure(), source_facts(trace));
  panel
      .note("adapter", {{"shown", std::to_string(trace["frozen"].rows())},
                        {"width", fixed_text(trace["matrix_width"].at({}), 0)},
                        {"trained", fixed_text(trace["trained_weights"].at({}), 0)}})
      .new_row();
  if (trace.has("adapter"))
    panel.add_button({.name = "save-adapter", .label = {"action.save-adapter"}, .command = "save-adapter"}).new_row();
  if (!trace.has("adapter")) panel.note("no-adapter").new_row();
  panel.add(MatrixSpec{.tensor = "lora_a", .own_scale = true}).new_row();
  for (const char* name : {"lora_b", "frozen"}) panel.add(MatrixSpec{.tensor = name, .own_scale = true});
}

void add_tuning_topic(Layout& layout) {
  const Trace& trace = layout.trace;
  const Words& questions = *trace.find_words("questions");
  const int pair = layout.chosen("pair", count_of(questions));
  const bool prefers = trace.has("shares");
  Facts facts = source_facts(trace);
  facts.insert(facts.end(), {{"question", excerpt(questions[pair])},
                             {"loss", significant_text(trace["loss"].at({}))},
                             {"prose", word_in(trace, "prose")}});
  Panel& learning = layout.panel("learning");
  if (prefers) {
    const bool is_own = trace.find_words("rejected")->at(pair).empty();
    learning.add("preference", preference_table(trace, pair), facts).topic =
        is_own ? "figure.own-preference" : "figure.preference";
    learning.add("apart",
                 PlotSpec{{{"log_chance_curve", 2 * pair, 0, {"axis.side.label.chosen"}},
                           {"log_chance_curve", 2 * pair + 1, 1, {"axis.side.label.rejected"}}},
                          "log_chance_curve_steps"},
                 facts);
  }
  learning.add("answered", pair_table(trace, pair), facts).new_row();
  learning.add("falling", PlotSpec{{{"loss_curve"}}, "loss_curve_steps"}, facts);
  learning.add("before", quotation(trace.find_words("answers_before")->at(pair)), facts).new_row();
  add_loss_panel(layout, prefers ? 2 * pair : pair);
  add_adapter_panel(layout);
  Panel& price = layout.panel("price");
  price.add("prose", BarsSpec{{{"prose_losses"}}}, facts);
  if (trace.find_words("answer") != nullptr)
    price.add("asked", quotation(word_in(trace, "answer")), {{"question", excerpt(trace.params().text("question"))}});
  price.note("prose", facts).new_row();
  layout.suggestion = {"prose_losses", {0, 0, 1}};

  if (prefers)
    layout.flows.push_back(
        {{"steps", "question"},
         {{"preference", "preference", "apart"}, {questions.size() > 1 ? "answered" : "falling", "asked", "prose"}},
         {},
         {"steps", "play"},
         {"preference"}});
  layout.flows.push_back(
      {{"steps", "question"},
       {{"answered", "answered", "falling"}, {"carried", "carried", "chances"}, {"before", "asked", "prose"}},
       {{"carried", "chances"}},
       {"steps", "play"},
       {"answered"}});
  layout.flows.push_back({{"steps"}, {{"lora"}}});
}

void add_picture_topic(Layout& layout) {
  const Trace& trace = layout.trace;
  LanesSpec spec{.groups = {{.tokens = *trace.find_words("tokens"), .own = {"", "moved", "matters"}}},
                 .controls = {"question"}};
  describe_decoder(spec, layout);
  spec.source = {"stream.tuned", spec.source.facts};
  spec.source.facts.emplace_back("steps", std::to_string(trace.params().integer("steps")));
  spec.written_text = "  →  " + word_in(trace, "answer");
  layout.wide = true;
  add_lanes(layout.panel("whole", {"level", "numbers"}), std::move(spec));
  layout.flows.push_back({{"steps", "topic"}, {{"stream"}}, {}, {"steps", "play"}, {"stream", "next"}});
}

void add_size_topic(Layout& layout) {
  Panel& panel = layout.panel("sizes");
  for (const std::string size : {"small", "medium", "large"}) {
    Facts facts = layout.trace[size + "_chances"].facts;
    facts.emplace_back("@source", "source." + word_in(layout.trace, "source"));
    panel.add(size, BarsSpec{.series = {{size + "_chances"}}, .percent = true}, facts).topic = "figure.size";
  }
  layout.suggestion = {"large_chances"};
  layout.flows.push_back({{"prompt"}, {{"small", "medium", "large"}}, {}, {"prompt"}, {"large"}});
  layout.flows.push_back({{"prompt"}, {{"small"}, {"large"}}});
}

void add_cost_topic(Layout& layout) {
  Panel& panel = layout.panel("cost");
  panel.add("growth",
            PlotSpec{{{"cache_growth", 0, -1, {"axis.model.at", {{"at", word_in(layout.trace, "model_name")}}}},
                      {"cache_growth", 1, 0, {"axis.model.label.sliders"}}},
                     "cache_lengths"});
  add_cost_figures(panel);
  layout.suggestion = {"costs", {0, 2, 1}};
  layout.flows.push_back({{"length", "blocks", "block_width", "kv_heads"},
                          {{"cost-table", "size-table"}, {"growth", "size-table"}},
                          {},
                          {"length"},
                          {"cost-table"}});
}

// The controls stay where they were, so that nothing moves under a learner who is typing.
void add_obstacle(Layout& layout, const Refusal& why) {
  const Params& params = layout.trace.params();
  const std::string& topic = params.text("topic");
  const std::string typed = topic == "size" ? "prompt" : (topic == "cost" ? "model" : "question");
  Flow flow{{typed}, {{"panel.model"}}, {}, {typed}, {"panel", "model"}};
  if (topic == "tuning") flow.controls = {"steps", "question"};
  if (why.subject() == "pairs") {
    layout.panel("model").add_untitled(NoteSpec{.text = why.message(), .warning = true});
    flow.cause = flow.effect;
  } else if (why.message().key == "refusal.too-large-to-tune") {
    Panel& panel = layout.panel("model");
    panel.add_untitled(NoteSpec{.text = why.message(), .warning = true});
    add_recorded_example_button(panel, params, {"model"});
  } else {
    add_recorded_example_button(
        add_model_panel(layout, models_for_topic(params)), params,
        {"model", "method", "pairs", "question", "system", "prompt", "rank", "learning_rate", "seed", "steps"});
  }
  layout.flows.push_back(flow);
}

}  // namespace

void finetune_layout(Layout& layout) {
  if (layout.trace.lacking) return add_obstacle(layout, *layout.trace.lacking);
  const Params& params = layout.trace.params();
  const std::string& topic = params.text("topic");
  if (topic == "chat") add_chat_topic(layout);
  if (topic == "picture") add_picture_topic(layout);
  if (topic == "tuning") add_tuning_topic(layout);
  if (topic == "size") add_size_topic(layout);
  if (topic == "cost") add_cost_topic(layout);
  add_model_panel(layout, models_for_topic(params));
}

}  // namespace dikkat
