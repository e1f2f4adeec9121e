// DETR on the learner's picture: the translator's decoder, with a picture for its source.
#include "labs/detr/detr.hpp"

#include <algorithm>
#include <cmath>

#include "files/pictures.hpp"
#include "labs/registry.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"
#include "math/statistics.hpp"
#include "resources.hpp"
#include "text/tokens.hpp"

namespace dikkat {
namespace {

// DETR was trained on pictures up to this size.
constexpr int kLargestSide = 800;
constexpr int kLongestSide = 1333;
constexpr int kShownSide = 640;

// A sample's name in scikit-image.
std::string sample_file(const Params& params) {
  return params.text("sample") == "cat" ? "chelsea" : params.text("sample");
}

SharedPicture original_of(const Params& params) {
  if (is_own(params)) return params.file("image")->picture;
  return read_picture("sample", std::string(resource("core/labs/detr/" + sample_file(params) + ".ppm")))->picture;
}

SharedPicture for_the_screen(const SharedPicture& picture) {
  const int side = std::min({picture->width, picture->height, kShownSide});
  return std::make_shared<const Picture>(fitted(*picture, side, 2 * kShownSide));
}

Question picture_question(const Params& params, const SharedPicture& original) {
  const auto picture = std::make_shared<const Picture>(fitted(*original, params.integer("size"), kLongestSide));
  // A sample goes by its name, since browsers may differ in the last bit of a JPEG's pixel.
  return {.use = Use::kDetecting,
          .text = is_own(params) ? std::to_string(crc32(picture->pixels)) : params.text("sample"),
          .picture = picture};
}

void add_grid(Trace& trace, const DataFile& pass, const Picture& seen) {
  const DecoderShape shape = shape_in(pass);
  const Matrix grid = matrix_in(pass, "features_4");
  for (const auto& [name, count] : {std::pair("layers", shape.layers),
                                    {"encoder_layers", ids_in(pass, "encoder_layers").front()},
                                    {"heads", shape.heads},
                                    {"width", shape.width},
                                    {"queries", shape.positions},
                                    {"pixels_across", seen.width},
                                    {"pixels_down", seen.height},
                                    {"pixels", seen.width * seen.height},
                                    {"grid_columns", grid.columns()},
                                    {"grid_rows", grid.rows()},
                                    {"places", grid.size()}})
    add_count(trace, name, count);
  const int place = trace.params().integer("place");
  add_count(trace, "place_number",
            place > 0 ? std::min(place, grid.size()) : grid.rows() / 2 * grid.columns() + grid.columns() / 2 + 1);
  trace.keep_words("place_text", {std::to_string(count_in(trace, "place_number"))});
  for (const std::string stage : {"1", "2", "3", "4"}) {
    trace.add("features_" + stage, matrix_in(pass, "features_" + stage))
        .over({.name = "row"}, {.name = "column"})
        .about("features", {{"stage", stage}})
        .unpublished();
  }
  trace.add("token_picture", matrix_in(pass, "token_picture"))
      .over({.name = "place"})
      .about("vector_picture")
      .unpublished();
  trace.add("query_picture", matrix_in(pass, "query_picture"))
      .over({.name = "query"})
      .about("vector_picture")
      .unpublished();
  for (const auto& [part, layers] :
       {std::pair<std::string, int>("encoder", count_in(trace, "encoder_layers")), {"cross", shape.layers}}) {
    const Matrix all = matrix_in(pass, part + "_neurons");
    trace
        .add(part + "_neurons",
             plane_of(all, std::min(trace.params().integer("layer"), layers) - 1, all.rows() / layers))
        .about("vector_picture")
        .unpublished();
  }
}

// What each query says after each layer.
void add_verdicts(Trace& trace, const DataFile& pass) {
  const Matrix verdicts = matrix_in(pass, "verdicts");
  const int layers = count_in(trace, "layers");
  const auto by_layer = [&](int column) {
    return verdicts.slice_columns(column, 1).clone().reshaped(layers, verdicts.rows() / layers);
  };
  trace.add("query_scores", by_layer(1)).over({.name = "layer"}, {.name = "query"}).from_zero_to_one();
  trace.add("no_object", by_layer(2)).over({.name = "layer"}, {.name = "query"}).from_zero_to_one();
  Axis sides = labelled_axis("side", {"x", "y", "width", "height"});
  sides.translated = true;
  trace.add("layer_boxes", verdicts.slice_columns(3, 4).clone())
      .stacked(layers, {.name = "layer"})
      .over({.name = "query"}, sides)
      .from_zero_to_one();
  Words classes;
  for (int row = 0; row < verdicts.rows(); ++row)
    classes.push_back(pass.words.at("classes").at(static_cast<int>(verdicts(row, 0))));
  trace.keep_words("query_classes", std::move(classes));
}

// The model's result is that of its last layer.
void add_found(Trace& trace) {
  const int last = count_in(trace, "layers") - 1;
  const std::span<const float> scores = trace["query_scores"].values.row(last);
  const auto class_of = [&](int query) { return trace.find_words("query_classes")->at(last * scores.size() + query); };
  std::vector<int> found;
  std::vector<float> numbers;
  Words labels;
  for (int query = 0; query < count_of(scores); ++query) {
    if (scores[query] <= trace.params().real("threshold")) continue;
    found.push_back(query);
    numbers.push_back(static_cast<float>(query + 1));
    labels.push_back(class_of(query));
  }
  const Axis objects = labelled_axis("object", labels);
  trace.add("found_queries", Matrix::row_vector(numbers)).as_list(objects).counting();
  trace.add_words("labels", labels);
  std::ranges::transform(found, numbers.begin(), [&](int query) { return scores[query]; });
  trace.add("scores", Matrix::row_vector(numbers)).as_list(objects).about("query_scores").from_zero_to_one();
  const Tensor& boxes = trace["layer_boxes"];
  trace.add("boxes", gather_rows(boxes.plane(last), found))
      .over(objects, boxes.column_axis)
      .about("layer_boxes")
      .from_zero_to_one();
  if (found.empty()) trace.notice("nothing-found");

  const int asked = trace.params().integer("query");
  const int query = asked > 0 ? std::min(asked, count_of(scores)) - 1 : argmax(scores);
  add_count(trace, "query_number", query + 1);
  trace.add_word("query_label", class_of(query));
  const std::span<const float> empty = trace["no_object"].values.row(shown_layer(trace));
  add_count(trace, "idle_queries",
            static_cast<double>(std::ranges::count_if(empty, [](float chance) { return chance > 0.5F; })));
  trace["idle_queries"].excuse = trace["query_number"].excuse = trace["place_number"].excuse = "inspector.chosen";
}

Task compute_detr(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  if (is_own(params) && !params.file("image")) {
    trace.lacking = Refusal("image", "picture-gone");
    co_return;
  }
  const SharedPicture original = memo.keep("original", params, [](const Params& read) { return original_of(read); });
  trace.picture = memo.derive("shown", [](const SharedPicture& picture) { return for_the_screen(picture); }, original);
  co_yield 0;
  Question question = memo.keep(
      "question", params, [](const Params& read, const SharedPicture& from) { return picture_question(read, from); },
      original);
  question.model = params.text("model");
  Answer pass;
  for (Task task = model_library().ask(question, pass); task.resume();) co_yield task.pause();
  if (pass.refusal) co_return go_without(trace, *pass.refusal, {{question.model}, Use::kDetecting});

  add_source(trace, question.model, pass.recorded);
  trace.keep_words("picture_file", {is_own(params) ? params.file("image")->name : sample_file(params)});
  add_grid(trace, *pass.data, *question.picture);
  add_verdicts(trace, *pass.data);
  add_found(trace);
  add_batchnorm(trace, *pass.data);
  if (shown_layer(trace) + 1 < params.integer("layer") && params.given("layer"))
    trace.notice("no-such-layer", {{"layers", std::to_string(count_in(trace, "layers"))}});
  for (Task task = add_gazes(trace, question); task.resume();) co_yield Task::Pause{1, task.pause().waiting};
}

void check_detr(const Params& params) { check_model_name("model", params.text("model")); }

// A query or a place that was chosen in one picture means nothing in another.
void follow_detr(Params& next, const Params& before) {
  if (!next.same(before, "image") && next.same(before, "sample")) {
    next.reset("sample");
    if (next.file("image")) next.set("sample", std::string("own"));
  }
  for (const char* name : {"sample", "image", "size", "model"}) {
    if (!next.same(before, name)) reset_unedited(next, before, {"query", "place"});
  }
  if (!next.same(before, "place") && next.given("place") && next.same(before, "kind"))
    next.set("kind", std::string("encoder"));
  if (!next.same(before, "query") && next.given("query") && next.text("kind") == "encoder") next.reset("kind");
}

}  // namespace

int shown_layer(const Trace& trace) { return std::min(trace.params().integer("layer"), count_in(trace, "layers")) - 1; }

Lab detr_lab() noexcept {
  Parameter sample = param::choice("sample", {"coffee", "cat", "astronaut", "own"});
  sample.implied = [](const Params& params) {
    return params.file("image") ? std::optional<Value>(std::string("own")) : std::nullopt;
  };
  Parameter size = param::integer("size", 256, 32, kLargestSide);
  size.suggestions = [](const Params&) { return std::vector<double>{192, 256, 320, 480, kLargestSide}; };
  return {.id = "detr",
          .parameters =
              {
                  sample,
                  param::file("image", FileFormat::kPicture),
                  counted_by(param::integer("layer", 6, 1, kMostDecoderLayers), "query_scores").playing(1),
                  param::real("threshold", 0.8, 0, 1).sliding(0, 1),
                  param::choice("kind", {"encoder", "decoder", "cross"}, "cross"),
                  size,
                  param::integer("head", 0, 0, kMostDecoderHeads).for_display(Place::kMore),
                  param::integer("query", 0, 0, 500).at(Place::kMore),
                  param::integer("place", 0, 0, 2'000).at(Place::kMore),
                  counted_by(param::integer("norm", 1, 1, 200), "norm_gaps").at(Place::kInFigure),
                  model_parameter({"facebook/detr-resnet-50"}).at(Place::kMore),
              },
          .check = check_detr,
          .follow = follow_detr,
          .compute = compute_detr,
          .needs_recordings = always,
          .uses_models = true};
}

}  // namespace dikkat
