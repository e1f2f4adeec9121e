// Where one query, or one place, looks.
#include <cmath>

#include "labs/detr/detr.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"
#include "math/shapes.hpp"
#include "math/softmax.hpp"
#include "nn/batched_attention.hpp"
#include "scene/rules.hpp"

namespace dikkat {
namespace {

struct Gaze {
  std::string part;
  int layer = 0;  // both from 0
  int row = 0;
  Axis asking;
  Axis offering;
  // The answers; null where a recording has none.
  SharedFile rows;
  SharedFile means;
  SharedFile opened;
};

Tensor& add_shares(Trace& trace, const Gaze& gaze, const std::string& what, const Matrix& values, Axis rows) {
  Tensor& tensor = trace.add(gaze.part + "_" + what, values).over(std::move(rows), gaze.offering).about("gaze_" + what);
  tensor.in_role(Role::kWeight).from_zero_to_one().scale = Scale::kSmallShares;
  tensor.excuse = word_in(trace, "source") == "recorded" ? "inspector.recorded" : "inspector.working";
  if (gaze.part != trace.params().text("kind")) tensor.excuse = "inspector.other-kind";
  return tensor;
}

// Returns the weights, heads × keys.
Matrix add_scores(Trace& trace, const Gaze& gaze, int heads) {
  const Matrix q = matrix_in(*gaze.opened, "q");
  const Matrix k = matrix_in(*gaze.opened, "k");
  const int d = q.columns() / heads;
  trace.add("q", q).as_list({}).in_role(Role::kQuery).unpublished();
  trace.add("k", k).over(gaze.offering).in_role(Role::kKey).unpublished();
  const Matrix scores = batch_scores(q, k, heads, {{k.rows()}}, true);
  trace.add("head_scores", scores)
      .over({.name = "head"}, gaze.offering)
      .about("scaled_scores", {{"d", std::to_string(d)}})
      .unpublished()
      .made_by([d](const Trace&, Index at) {
        return series(d, along_row("q", {0, 0, at.row * d}) * along_row("k", {0, at.column, at.row * d})) /
               apply(Op::kSqrt, number(d));
      });
  return softmax(scores);
}

void add_gaze(Trace& trace, const Gaze& gaze) {
  const int heads = count_in(trace, "heads");
  if (gaze.means)
    add_shares(trace, gaze, "means", matrix_in(*gaze.means, "means"), gaze.asking).unpublished().excuse =
        "inspector.choose-row";
  if (!gaze.rows) {
    if (gaze.means)
      add_shares(trace, gaze, "weights", matrix_in(*gaze.means, "means").slice_rows(gaze.row, 1), {})
          .as_list(gaze.offering);
    return;
  }
  const Matrix all = matrix_in(*gaze.rows, "rows");
  const Matrix by_layer(all.rows() / heads, all.columns());
  for (int layer = 0; layer < by_layer.rows(); ++layer)
    by_layer.slice_rows(layer, 1).copy_from(mean_of_planes(plane_of(all, layer, heads), heads));
  add_shares(trace, gaze, "by_layer", by_layer, {.name = "layer"}).unpublished().excuse = "inspector.choose-row";

  Tensor& each =
      add_shares(trace, gaze, "heads", gaze.opened ? add_scores(trace, gaze, heads) : plane_of(all, gaze.layer, heads),
                 {.name = "head"});
  if (gaze.opened) each.made_by(rule::softmax("head_scores"));
  add_shares(trace, gaze, "weights", mean_of_planes(each.values, heads), {})
      .as_list(gaze.offering)
      .made_by([name = each.name, heads](const Trace&, Index at) {
        return series(heads, down_column(name, at)) / number(heads);
      });
}

}  // namespace

Task add_gazes(Trace& trace, Question question) {
  for (const std::string part : {"cross", "encoder", "decoder"}) {
    const bool among_places = part == "encoder";
    Gaze gaze{
        part,
        std::min(trace.params().integer("layer"), count_in(trace, among_places ? "encoder_layers" : "layers")) - 1,
        count_in(trace, among_places ? "place_number" : "query_number") - 1,
        {.name = among_places ? "place" : "query", .role = Role::kQuery},
        {.name = part == "decoder" ? "query" : "place", .role = Role::kKey}};
    const auto about = [&](Question::Kind kind, int layer, int row) {
      question.kind = kind;
      question.part = part;
      question.layer = layer;
      question.target = row;
      return question;
    };
    Answer rows;
    for (Task task = model_library().ask(about(Question::kAttention, 0, gaze.row), rows); task.resume();)
      co_yield task.pause();
    gaze.rows = rows.data;
    const bool is_open = part == trace.params().text("kind");
    // A recording has them all at hand, and the model is asked only for those that are looked at.
    if (is_open || word_in(trace, "source") == "recorded") {
      for (Task task = model_library().ask_for_detail(about(Question::kAttention, gaze.layer + 1, -1), gaze.means);
           task.resume();)
        co_yield task.pause();
    }
    if (is_open) {
      for (Task task = model_library().ask_for_detail(about(Question::kLayer, gaze.layer + 1, gaze.row), gaze.opened);
           task.resume();)
        co_yield task.pause();
    }
    add_gaze(trace, gaze);
  }
  if (!trace.has("decoder_weights")) co_return;
  // The queries as a square, for the flow figure.
  const Matrix& peers = trace["decoder_weights"].values;
  const auto side = static_cast<int>(std::ceil(std::sqrt(peers.size())));
  const Matrix square(side, side);
  std::ranges::copy(peers.row(0), square.data());
  Tensor& picture = trace.add("decoder_picture", square).about("gaze_weights").from_zero_to_one().unpublished();
  picture.scale = Scale::kSmallShares;
  picture.excuse = "inspector.other-kind";
}

}  // namespace dikkat
