#include <algorithm>

#include "labs/gpt/view/chat_panel.hpp"
#include "labs/gpt/view/picture.hpp"
#include "labs/shared/view/cost_figures.hpp"
#include "labs/shared/view/heads.hpp"
#include "labs/shared/view/model_panel.hpp"
#include "labs/shared/view/piece_titles.hpp"
#include "labs/shared/view/ranked_heads.hpp"
#include "labs/shared/view/results_panel.hpp"
#include "labs/view/registry.hpp"
#include "math/statistics.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

constexpr int kShownCandidates = 7;

int opened_layer(const Trace& trace) { return std::min(trace.params().integer("layer"), count_in(trace, "layers")); }

BarsSpec candidate_bars(const Trace& trace, std::vector<Series> series) {
  BarsSpec bars{.series = std::move(series), .percent = true};
  for (int i = 0; i < std::min(trace["next_ids"].columns(), kShownCandidates); ++i) bars.columns.push_back(i);
  return bars;
}

void add_writing_panels(Layout& layout) {
  const Trace& trace = layout.trace;
  ChipsSpec text{"all_ids"};
  for (int i = trace["ids"].columns(); i < trace["all_ids"].columns(); ++i) text.marked.push_back(i);
  Panel& writing = layout.panel("writing", {"temperature", "top_k", "top_p", "seed"});
  writing.add("text", text, source_facts(trace));
  std::vector<Series> series{{"next_probabilities"}};
  if (trace.has("intact_probabilities"))
    series = {{"next_probabilities", 0, 0, {"series.now"}}, {"intact_probabilities", 0, -1, {"series.intact"}}};
  writing.add("next", candidate_bars(trace, series), source_facts(trace));
  if (trace.has("chances")) {
    writing.add(
        "draw",
        candidate_bars(trace, {{"chances", 0, 0, {"series.drawn"}}, {"next_probabilities", 0, -1, {"series.model"}}}),
        source_facts(trace));
  } else {
    writing.note("few-logits").new_row();
  }

  Panel& cache = layout.panel("cache");
  for (const char* name : {"key_picture", "value_picture"}) {
    if (trace.has(name)) cache.add(name);
  }
  cache.add("saving", BarsSpec{{{"work"}}}, {{"size", fixed_text(trace["cache_kilobytes"].at({}), 0)}});
  cache.note("cache").new_row();
}

void add_head_panel(Layout& layout, int query) {
  const Trace& trace = layout.trace;
  const int head = layout.chosen("head", count_in(trace, "heads"));
  const HeadName name{opened_layer(trace), head + 1};
  Facts facts = source_facts(trace);
  facts.insert(facts.end(), {{"layer", std::to_string(opened_layer(trace))},
                             {"head", name.text()},
                             {"token", trace["weights"].row_axis.label(query)}});
  Panel& panel = layout.panel("attention");
  panel.add("head-row", HeadsSpec{"weights", opened_layer(trace)}, facts);
  Figure& gaze = panel.add("on-text",
                           ChipsSpec{.tensor = "weights",
                                     .look = ChipsSpec::kShaded,
                                     .plane = head,
                                     .row = query,
                                     .marked = {query},
                                     .parameter = "query"},
                           facts);
  name_whole_word(gaze.new_row(), *trace.find_words("pieces"), query);
  panel.add(MatrixSpec{.tensor = "weights", .plane = head}).new_row();
  add_head_switches(layout, panel, name);
  panel.note("counting").new_row();
}

TableSpec candidate_table(const Trace& trace) {
  const Tensor& ids = trace["next_ids"];
  const Words& labels = *ids.column_axis.labels;
  return {
      .header = {{"axis.token.name"}, {"table.logit"}},
      .rows = ids.columns(),
      .row = [&labels](
                 int row) { return TableSpec::Row{{.text = labels[row]}, {.cell = Cell{"next_logits", {0, 0, row}}}}; },
      .sets = [&ids](int row) -> std::vector<std::pair<std::string, Value>> {
        return {{"target", row == 0 ? -1.0 : double{ids.values(0, row)}}};
      },
      .chosen = static_cast<int>(std::ranges::find(labels, word_in(trace, "target_token")) - labels.begin())};
}

void add_head_measures(Layout& layout) {
  const Trace& trace = layout.trace;
  Panel& shares = layout.panel("shares");
  shares.add("candidates", candidate_table(trace));
  shares.add("helpers", ranked_heads(layout, trace["head_shares"]), trace["head_shares"].facts);
  shares.add("head_shares");
  shares.add("rise", PlotSpec{{{"target_by_layer"}}}, trace["target_by_layer"].facts);
  const ChipsSpec lens{.tensor = "lens_probabilities",
                       .look = ChipsSpec::kCards,
                       .texts = *trace.find_words("lens_tokens"),
                       .marked = {opened_layer(trace) - 1},
                       .parameter = "layer"};
  shares.add("lens", lens).new_row();
  Panel& habits = layout.panel("habits");
  if (trace.has("previous_token")) habits.add("backward", ranked_heads(layout, trace["previous_token"]));
  if (trace.has("induction")) habits.add("copying", ranked_heads(layout, trace["induction"]));
  habits.note(trace.has("induction") ? "habits" : "no-repeat").new_row();
}

// The canvas also has each on its notice.
void add_remedies(Panel& panel, const Trace& trace) {
  for (const Notice& notice : trace.notices()) {
    if (!notice.remedy.empty())
      panel.add_button({.name = notice.code, .label = {"remedy." + notice.code}, .sets = notice.remedy}).new_row();
  }
}

}  // namespace

void gpt_layout(Layout& layout) {
  const Trace& trace = layout.trace;
  layout.wide = true;
  Panel& whole = layout.panel("whole", {"level", "numbers"});
  add_gpt_picture(layout, whole);
  layout.flows.push_back({.controls = {"system"},
                          .grid = {{"stream"}},
                          .cause = {"prompt"},
                          .effect = {"stream", trace.has("moved") ? "next" : "obstacle"}});
  Panel& model = add_model_panel(layout, {{trace.params().text("model")}, Use::kGeneration});
  add_remedies(model, trace);
  add_chat_panel(layout);
  if (trace.lacking) return add_way_back(model, Params(trace.params().lab()));
  const int length = trace["weights"].rows();
  const int query = layout.shown.integer("query") == 0 ? length - 1 : layout.chosen("query", length);
  add_writing_panels(layout);
  add_head_panel(layout, query);
  add_head_measures(layout);
  add_cost_figures(layout.panel("cost"));
  add_results(layout, "entry", {"token_vectors", "position_vectors", "embedded"});
  add_results(layout, "inside-attention",
              {"stream_in", "attention_norm", "q", "q_norm", "q_turned", "k", "k_norm", "k_turned", "v", "scores",
               "masked", "context", "attention_out", "attended"});
  add_results(layout, "inside-mlp", {"mlp_norm", "gate", "opening", "hidden", "neurons", "mlp_out", "stream_out"});
  add_results(layout, "exit", {"final_stream", "final_norm", "next_logits"});

  const int head = layout.chosen("head", trace["weights"].planes);
  layout.suggestion = {"weights", {head, query, argmax(trace["weights"].plane(head).row(query))}};
  // A step about another figure keeps the picture beside it, where there is room.
  for (const std::vector<Words>& grid : {std::vector<Words>{{"stream", "draw"}},
                                         {{"stream", "saving"}},
                                         {{"stream", "helpers"}},
                                         {{"stream", "head-row"}, {"stream", "on-text"}},
                                         {{"stream", "copying"}, {"stream", "on-text"}},
                                         {{"head-row", "next", "helpers"}, {"on-text", "next", "helpers"}}})
    layout.flows.push_back({.grid = grid});
  layout.flows.push_back({{"generate"}, {{"text", "next"}}, {{"text", "next"}}, {"generate"}, {"text"}});
  layout.flows.push_back(
      {{"generate"}, {{"key_picture", "saving"}, {"value_picture", "saving"}}, {}, {"generate"}, {"saving"}});
  // For a longer text.
  layout.flows.push_back({{"generate"}, {{"key_picture", "saving"}}, {}, {"generate"}, {"saving"}});
  layout.flows.push_back(
      {{"layer"}, {{"head-row", "helpers"}, {"next", "helpers"}}, {{"head-row", "next"}}, {"head-row"}, {"next"}});
  for (const std::string chooser : {"head-row", "copying"})
    layout.flows.push_back(
        {{"layer"}, {{chooser, "next"}, {"on-text", "next"}}, {{chooser, "on-text", "next"}}, {chooser}, {"on-text"}});
}

}  // namespace dikkat
