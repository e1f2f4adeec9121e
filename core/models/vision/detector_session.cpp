// Answers the questions about one loaded DETR. It keeps the queries and keys of its latest picture, which are far
// smaller than their weights, and weighs them again for each question.
#include <algorithm>

#include "math/shapes.hpp"
#include "math/softmax.hpp"
#include "models/vision/detr.hpp"

namespace dikkat {
namespace {

class DetectorSession final : public Session {
 public:
  DetectorSession(Detr model, ModelWeights weights) : model_(std::move(model)), weights_(std::move(weights)) {}

  Task answer(Question question, DataFile& answer) override {
    if (!run_ || *run_->picture != *question.picture) start(question.picture);
    while (const std::optional<float> progress = advance()) co_yield *progress;
    if (question.kind == Question::kPass) co_return describe(answer);
    const Journal& journal = run_->journal;
    const int layer = std::clamp(question.layer, 1, journal.layers(question.part)) - 1;
    const auto queries = [&](int of) {
      const Matrix& q = journal.result(question.part, of, "q");
      return question.target < 0 ? q : q.slice_rows(std::min(question.target, q.rows() - 1), 1);
    };
    const auto weights = [&](int of) {
      const Matrix& k = journal.result(question.part, of, "k");
      Matrix scores = batch_scores(queries(of), k, model_.shape.heads, {{k.rows()}}, true);
      softmax_into(scores, scores);
      return scores;
    };
    if (question.kind == Question::kLayer) {
      put(answer, "q", queries(layer));
      put(answer, "k", journal.result(question.part, layer, "k"));
    } else if (question.target < 0) {
      put(answer, "means", mean_of_planes(weights(layer), model_.shape.heads));
    } else {
      std::vector<Matrix> all(journal.layers(question.part));
      for (int i = 0; i < count_of(all); ++i) all[i] = weights(i);
      put(answer, "rows", stack_of(all));
    }
  }

 private:
  struct Run {
    SharedPicture picture;
    Journal journal;
    DataFile whole;
    // It outlives the question that began it, so another about the same picture goes on with it.
    std::optional<Task> work;
  };

  void start(const SharedPicture& picture) {
    run_.reset();
    run_ = std::make_unique<Run>(Run{picture, {weights_, {.kept = {"q", "k", "neurons"}}}});
    run_->work.emplace(model_.run(run_->journal, *picture, run_->whole));
  }

  // Nothing once it is done.
  std::optional<float> advance() {
    // A run that has thrown is let go.
    std::unique_ptr<Run> run = std::move(run_);
    if (run->work && !run->work->resume()) run->work.reset();
    const std::optional<float> progress = run->work ? std::optional(run->work->progress()) : std::nullopt;
    run_ = std::move(run);
    return progress;
  }

  void describe(DataFile& answer) const {
    answer = run_->whole;
    DecoderShape shape = model_.shape;
    shape.parameters = weights_.count;
    put_shape(answer, shape);
    put_ids(answer, "encoder_layers", {model_.encoder_layers});
    for (const std::string part : {"encoder", "cross"}) {
      // The first rows stand for all.
      std::vector<Matrix> pictures(run_->journal.layers(part));
      for (int layer = 0; layer < count_of(pictures); ++layer) {
        const Matrix& neurons = run_->journal.result(part, layer, "neurons");
        pictures[layer] = neurons.slice_rows(0, std::min(neurons.rows(), kPictureColumns));
      }
      put(answer, part + "_neurons", stack_of(pictures));
    }
  }

  Detr model_;
  ModelWeights weights_;
  std::unique_ptr<Run> run_;
};

}  // namespace

ModelPlan detector_plan(Detr model, WeightList weights) {
  return {std::move(weights), [model = std::move(model)](ModelWeights loaded, const Tokenizer* /*tokenizer*/) {
            return std::make_unique<DetectorSession>(model, std::move(loaded));
          }};
}

}  // namespace dikkat
