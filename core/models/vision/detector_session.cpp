// Runs DETR, and keeps the latest run. Its attention weights would take far more memory than its queries and keys, so
// only those are kept, and weights are computed from them when they are fetched.
#include "math/shapes.hpp"
#include "math/softmax.hpp"
#include "models/vision/detr.hpp"

namespace dikkat {
namespace {

class DetectorSession final : public Session {
 public:
  DetectorSession(const Detr& model, ModelWeights weights) : Session(model.shape, std::move(weights)), model_(model) {}

 private:
  Task<> compute(const Run& run) override {
    const SharedPicture& picture = std::get<PictureInput>(run.input).picture;
    if (!unfinished_ || *picture_ != *picture || started_with_ != changes()) {
      unfinished_.reset();
      picture_ = picture;
      started_with_ = changes();
      activations_ = {weights(), {changes(), {"q", "k", "busiest_neurons"}}};
      unfinished_.emplace(model_.run(activations_, *picture_));
    }
    try {
      results_ = co_await *unfinished_;
    } catch (...) {
      unfinished_.reset();
      throw;
    }
    unfinished_.reset();
  }

  // (heads × rows) × keys. A changed run is replayed instead, since the change may lie between q and the weights.
  Matrix attention_weights(const std::string& prefix, const std::vector<int>& rows) {
    if (!changes().empty()) return replay({prefix + "weights", {.rows = rows}}, activations_.stage(prefix)).values;
    const Matrix q = sliced(activations_.find(prefix + "q")->result, {.rows = rows});
    const Matrix& k = activations_.find(prefix + "k")->result;
    if (q.empty()) return {};
    Matrix scores = batch_scores(q, k, shape().heads, {{k.rows()}}, true);
    softmax_into(scores, scores);
    return scores;
  }

  TensorData read(const Fetch& fetch) override {
    const TensorName name(fetch.name);
    if (name.prefix.empty()) return read_from(results_, fetch);
    const StoredStage stage = activations_.stage(name.prefix);
    if (const Record* kept = activations_.find(fetch.name)) return {sliced(kept->result, fetch.slice, kept->operation)};
    if (name.last != "weights" && name.last != "mean_weights") return replay(fetch, stage);

    const int heads = shape().heads;
    const Matrix all = attention_weights(name.prefix, fetch.slice.rows);
    const Slice rest{.head = fetch.slice.head, .columns = fetch.slice.columns};
    if (all.empty()) return {};
    if (name.last == "mean_weights") return {sliced(mean_of_planes(all, heads), rest)};
    return {sliced(all, rest, {.name = fetch.name, .planes = heads, .heads = heads})};
  }

  Detr model_;
  SharedPicture picture_;
  Changes started_with_;
  ActivationCache activations_{weights(), {}};
  // A picture takes seconds. If its request is abandoned, the next request for that picture goes on with the work.
  std::optional<Task<Tensors>> unfinished_;
  Tensors results_;
};

}  // namespace

ModelPlan detector_plan(Detr model, WeightList weights) {
  const ModelShape shape = model.shape;
  return {shape, std::move(weights), [model = std::move(model)](LoadedFiles files) {
            return std::make_unique<DetectorSession>(model, std::move(files.weights));
          }};
}

}  // namespace dikkat
