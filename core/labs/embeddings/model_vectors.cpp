#include "labs/embeddings/model_vectors.hpp"

#include <algorithm>

#include "labs/embeddings/analogy.hpp"
#include "labs/shared/cosines.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"
#include "math/shapes.hpp"
#include "math/similarity.hpp"

namespace dikkat {
namespace {

Facts origin_of(const Params& params, const Answer& answer) {
  return {{"model", model_label(params.text("model"))},
          {"@source", answer.recorded ? "source.recorded" : "source.live"}};
}

void add_table_rows(Trace& trace, const Answer& answer) {
  const DataFile& table = *answer.data;
  Facts facts = origin_of(trace.params(), answer);
  if (table.words.contains("not_whole"))
    trace.notice("not-whole", {facts.front(), {"words", excerpt(join(table.words.at("not_whole"), ", "), 80)}});
  if (!table.words.contains("words")) return;
  facts.emplace_back("count", std::to_string(ids_in(table, "vocabulary").front()));
  Words ids;
  for (const int id : ids_in(table, "ids")) ids.push_back(std::to_string(id));
  trace.keep_words("table_ids", std::move(ids));
  trace.add("vectors", matrix_in(table, "vectors"))
      .over(labelled_axis("word", table.words.at("words")))
      .about("model_vectors", facts);
}

// Every word moves from layer to layer. What the sentences share in a layer is taken off, which leaves their
// differences.
Matrix drift_of(const Matrix& contexts, int count) {
  const Matrix apart = unit_rows(contexts);
  for (int layer = 0; layer < apart.rows() / count; ++layer) {
    const Matrix plane = plane_of(apart, layer, count);
    add_to_rows(plane, scaled(mean_of_planes(plane, count), -1));
  }
  return project(apart, principal_axes(apart));
}

void add_contexts(Trace& trace, const Answer& answer) {
  const Params& params = trace.params();
  Facts facts = origin_of(params, answer);
  facts.emplace_back("word", excerpt(trimmed(params.text("context_word")), 20));
  const Words sentences = answer.data->words.contains("sentences") ? answer.data->words.at("sentences") : Words();
  const int count = count_of(sentences);
  if (count < params.size("sentences")) trace.notice("not-in-sentence", facts);
  if (count < 2) return;
  const Matrix contexts = matrix_in(*answer.data, "contexts");
  const int layers = contexts.rows() / count - 1;
  const int layer = std::min(params.integer("layer"), layers);
  Words labels;
  for (const std::string& sentence : sentences)
    labels.push_back(std::to_string(labels.size() + 1) + ". " + excerpt(sentence, 34));
  Words numbers;
  for (int row = 0; row < contexts.rows(); ++row)
    numbers.push_back(std::to_string(row % count + 1) + " · " + std::to_string(row / count));
  facts.emplace_back("layer", std::to_string(layer));
  const Axis rows = labelled_axis("context", std::move(numbers));
  trace.add("contexts", contexts).over(rows).unpublished().facts = facts;
  add_lengths(trace, "contexts");
  trace.add("drift", drift_of(contexts, count)).over(rows, {.name = "component"}).unpublished();

  const auto cosine = [&](const std::string& name, int columns, const std::function<Index(Index)>& pair) -> Tensor& {
    const Rule rule = [pair, of = cosine_rule("contexts", "contexts")](const Trace& traced, Index at) {
      return of(traced, pair(at));
    };
    const Matrix values(count, columns);
    for (int i = 0; i < values.size(); ++i)
      values.data()[i] = static_cast<float>(evaluate(rule(trace, {0, i / columns, i % columns}), trace));
    Tensor& tensor = trace.add(name, values).made_by(rule);
    tensor.facts = facts;
    tensor.bound = 1;
    return tensor;
  };
  const Axis named = labelled_axis("sentence", labels);
  cosine("context_cosine", count, [=](Index at) {
    return Index{0, layer * count + at.row, layer * count + at.column};
  }).over(named, {.name = "sentence"});
  cosine("likeness", layers + 1, [=](Index at) {
    return Index{0, at.column * count, at.column * count + at.row};
  }).over(named, {.name = "layer", .first = 0});
  trace
      .add("last_likeness",
           transposed(trace["likeness"].values.slice_rows(count - 1, 1).slice_columns(1, layers).clone()))
      .over({.name = "layer"}, {.name = ""})
      .about("likeness", facts)
      .unpublished()
      .made_by([count](const Trace&, Index at) { return term("likeness", count - 1, at.row + 1); });
}

PlaneFigure drift_plane(const Trace& trace, int layer) {
  const int count = trace["likeness"].rows();
  PlaneFigure plane;
  for (int row = 0; row < trace["drift"].rows(); ++row) {
    const bool now = row / count == layer;
    plane.vectors.push_back({.tensor = "drift",
                             .row = row,
                             .label = {"figure.drift.point", {{"number", now ? std::to_string(row % count + 1) : ""}}},
                             .arrow = false,
                             .faint = !now});
    if (row >= count) plane.links.push_back({row - count, row, row / count <= layer ? 0.3F : 0});
  }
  return plane;
}

}  // namespace

Task add_model_vectors(Trace& trace) {
  const Params& params = trace.params();
  Question table{.kind = Question::kTable,
                 .use = Use::kReading,
                 .model = params.text("model"),
                 .texts = analogy_words(params),
                 .target = params.flag("unit_analogy") ? 1 : 0};
  table.texts.emplace_back(trimmed(params.text("word")));
  table.texts.insert(table.texts.end(), params.words("plotted").begin(), params.words("plotted").end());
  const Question contexts{.kind = Question::kContexts,
                          .use = Use::kReading,
                          .model = table.model,
                          .text = std::string(trimmed(params.text("context_word"))),
                          .texts = params.words("sentences")};
  for (const Question& question : {table, contexts}) {
    Answer answer;
    for (Task task = model_library().ask(question, answer); task.resume();) co_yield task.pause();
    if (answer.refusal) {
      go_without(trace, *answer.refusal, vector_order(params));
    } else {
      question.kind == Question::kTable ? add_table_rows(trace, answer) : add_contexts(trace, answer);
    }
  }
}

void add_model_panels(Layout& layout) {
  const Trace& trace = layout.trace;
  Panel& shelf = add_shelf(layout, vector_order(trace.params()));
  if (trace.lacking) {
    ButtonFigure& back = std::get<ButtonFigure>(
        add_way_back(shelf, trace.params(), {"model", "word", "unit_analogy", "context_word", "sentences"}).body);
    back.sets.emplace_back("language", std::string("en"));
    for (const char* name : {"analogy", "plotted"})
      back.sets.emplace_back(name, trace.params().parameter(name).defaults[1]);
    layout.flows.insert(layout.flows.begin(),
                        {{"analogy", "word", "source"}, {{"panel.model"}}, {}, {"source"}, {"panel", "model"}});
  }
  Panel& panel = layout.panel("contexts", {"context_word", "layer", "sentences"});
  if (!trace.has("likeness")) {
    panel.note(trace.lacking ? "contexts-need-model" : "two-sentences");
    return;
  }
  const Tensor& likeness = trace["likeness"];
  const int layer = std::min(trace.params().integer("layer"), likeness.columns() - 1);
  panel.add("drift", drift_plane(trace, layer), likeness.facts);
  panel.add(MatrixFigure{.tensor = "context_cosine"});
  PlotFigure plot{.marker = static_cast<float>(layer)};
  for (int row = 1; row < likeness.rows(); ++row)
    plot.series.push_back(
        {"likeness", row, row - 1, {"figure.drift.point", {{"number", likeness.row_axis.label(row)}}}});
  panel.add("parting", std::move(plot), likeness.facts);
  layout.flows.push_back(
      {{"layer", "context_word"}, {{"drift", "context_cosine"}, {"drift", "parting"}}, {{"drift", "context_cosine"}}});
  layout.flows.push_back({{"layer", "context_word"}, {{"drift", "context_cosine"}}, {{"drift", "context_cosine"}}});
}

}  // namespace dikkat
