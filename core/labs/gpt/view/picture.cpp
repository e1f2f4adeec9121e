#include "labs/gpt/view/picture.hpp"

#include <algorithm>

#include "labs/gpt/front.hpp"
#include "labs/gpt/opened_head.hpp"
#include "labs/gpt/results.hpp"
#include "labs/gpt/view/chat_panel.hpp"
#include "labs/shared/view/model_panel.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

HeadColumns columns_of(const Trace& trace, const Words& names, int sets) {
  const std::string name = first_traced(trace, names);
  if (name.empty()) return {};
  return {name, trace[name].columns() / (name.starts_with("head_") ? count_in(trace, "heads") : sets)};
}

LaneResults results_of(const Trace& trace) {
  const int heads = count_in(trace, "heads");
  const int sets = count_in(trace, "key_heads");
  return {.input = first_traced(trace, {"attention_norm", "attention_norm_columns"}),
          .queries = columns_of(trace, vector_names("q"), heads),
          .keys = columns_of(trace, vector_names("k"), sets),
          .values = columns_of(trace, vector_names("v"), sets),
          .scores = first_traced(trace, {"scores", "head_scores"}),
          .weights = "weights",
          .context = columns_of(trace, {"context", "head_context"}, heads),
          .neurons = first_traced(trace, {"neurons", "neurons_columns"})};
}

// What the model's panel says, and its ways on. Under a picture that has something to show there is room for only a
// few.
Panel obstacle_of(const Layout& layout, bool is_brief) {
  const Trace& trace = layout.trace;
  Layout own{trace, layout.shown};
  Panel& panel = add_model_panel(own, {{trace.params().text("model")}, Use::kGeneration});
  const bool is_absent = is_absence(*trace.lacking);
  const bool is_of_scene = trace.repair || trace.lacking->subject() == "other_prompt";
  Words kept{"model-state"};
  if (is_absent)
    kept = {"download",        "measure",       "find-model", "downloading",
            "cancel-download", "model-problem", "stalled",    "own-recording"};
  std::erase_if(panel.figures, [&](const std::unique_ptr<Figure>& figure) {
    const bool is_aside = figure->name == "licence" || figure->name.starts_with("delete-");
    return is_brief || is_of_scene ? std::ranges::count(kept, figure->name) == 0
                                   : is_aside && (!is_absent || figure->name != "licence");
  });
  if (trace.repair)
    panel.add_button({.name = "drop-changes", .label = {"action.drop-changes"}, .sets = trace.repair->remedy})
        .new_row();
  if (is_brief && is_absent && !panel.figures.empty() && panel.figures.front()->button() != nullptr) {
    panel.figures.front()->starts_row = false;
    panel.add_untitled(NoteSpec{{"stream.rest-needs", {{"model", word_in(trace, "model_name")}}}});
    std::ranges::rotate(panel.figures, panel.figures.end() - 1);
  }
  if (!is_brief && !is_of_scene) add_way_back(panel, trace.has("moved") ? trace.params() : gpt_front_scene());
  return std::move(panel);
}

void describe_writing(LanesSpec& spec, const Trace& trace) {
  if (!trace.has("next_ids")) return;
  spec.follow = [&ids = trace["next_ids"]](int column) -> Assignments {
    return {{"target", column == 0 ? -1.0 : double{ids.values(0, column)}}};
  };
  spec.written_text = (is_chat(trace) ? "  →  " : "") + word_in(trace, "generated");
  if (trace.params().real("temperature") == 0) spec.next_text = joined_pieces({word_in(trace, "next_pieces")});
}

}  // namespace

void add_way_back(Panel& panel, const Params& example) {
  add_recorded_example_button(panel, example,
                              {"generate", "ablate", "edits", "cut", "patch", "other_prompt", "target", "chat"},
                              {{"prompt", example.value("prompt")}, {"model", example.value("model")}});
}

void describe_decoder(LanesSpec& spec, const Layout& layout) {
  const Trace& trace = layout.trace;
  LaneGroup& group = spec.groups.front();
  group.layers = count_in(trace, "layers");
  group.vectors = first_traced(trace, {"token_vectors", "embedding_picture"});
  group.feed_forward = "mlp_share";
  spec.width = count_in(trace, "width");
  spec.heads = count_in(trace, "heads");
  spec.head_width = count_in(trace, "head_width");
  spec.hidden = count_in(trace, "hidden_width");
  spec.parallel = trace.find_words("parallel") != nullptr;
  spec.source = {"stream.source", source_facts(trace)};
  spec.source.facts.emplace_back("weights", word_in(trace, "millions"));
  const int last = count_of(group.tokens) - 1;
  spec.opened = {"", std::min(trace.params().integer("layer"), group.layers) - 1, layout.chosen("head", spec.heads),
                 layout.shown.integer("query") == 0 ? last : layout.chosen("query", last + 1)};
  spec.results = results_of(trace);
  spec.open = [last](const LanePlace& place) -> Assignments {
    return {{"layer", place.layer + 1.0},
            {"head", place.head + 1.0},
            {"query", place.token == last ? 0 : place.token + 1.0}};
  };
  spec.answer = {.token = last,
                 .title = {"figure.next.title"},
                 .probabilities = "next_probabilities",
                 .vocabulary = count_in(trace, "vocabulary"),
                 .unchanged = "intact_probabilities",
                 .unchanged_best = "intact_best",
                 .target = trace.find_words("target_token") != nullptr ? word_in(trace, "target_token") : "",
                 .guesses = "lens_ids",
                 .target_by_layer = "target_by_layer"};
  if (trace.has("known_layers")) spec.unknown_from = count_in(trace, "known_layers");
}

void add_gpt_picture(Layout& layout, Panel& panel) {
  const Trace& trace = layout.trace;
  LanesSpec spec{.groups = {{.own = {"", "moved", "matters"}}},
                 .controls = {"prompt", "generate", "model"},
                 .sweep = "sweep",
                 .unswept = "unswept"};
  spec.source = {"stream.model", {{"model", model_label(trace.params().text("model"))}}};
  spec.suggested_prompt = layout.shown.text("prompt") == kTowerPrompt ? kArenaPrompt : layout.shown.text("prompt");
  spec.open = [](const LanePlace&) { return Assignments(); };
  if (const Tensor* ids = trace.find("all_ids")) {
    spec.groups.front().tokens = *ids->column_axis.labels;
    spec.groups.front().written = trace["generated_ids"].columns();
  }
  spec.controls.actions = chat_actions(trace);
  spec.controls.writes_past_limit = std::ranges::count(trace.notices(), "recording-ends", &Notice::code) > 0;
  if (trace.has("moved")) describe_decoder(spec, layout);
  describe_writing(spec, trace);
  const bool shows_embeddings = layout.shown.text("level") == "numbers" && layout.shown.text("numbers") == "embeddings";
  if (trace.lacking)
    spec.obstacle = obstacle_of(layout, trace.has("moved") && (layout.shown.text("level") == "model" ||
                                                               shows_embeddings || trace.has("weights")));
  add_lanes(panel, std::move(spec));
}

}  // namespace dikkat
