// Runs BERT or T5, and keeps the latest run.
#include <algorithm>

#include "math/softmax.hpp"
#include "math/statistics.hpp"
#include "models/encoders/embeddings.hpp"
#include "models/lens.hpp"
#include "models/pooling_files.hpp"
#include "models/stage_contributions.hpp"

namespace dikkat {
namespace {

constexpr int kGuesses = 5;
// The figure of T5's bias by distance shows at least this distance each way.
constexpr int kLeastReach = 12;

// The likeliest tokens at each step of T5's writing, or at each of BERT's [MASK]s.
struct Guesses {
  std::vector<int> ids;
  std::vector<Matrix> probabilities;

  // logits: 1 × vocabulary. Returns the likeliest id.
  int add(const Matrix& logits) {
    const std::vector<int> best = largest(logits.flat(), std::min(kGuesses, logits.columns()));
    ids.insert(ids.end(), best.begin(), best.end());
    probabilities.push_back(sliced(softmax(logits), {.columns = best}));
    return best.front();
  }
};

class TextSession final : public Session {
 public:
  TextSession(const TextNetwork& network, LoadedFiles files)
      : Session(network.shape, std::move(files.weights)),
        model_{network, weights(), *files.tokenizer},
        pooling_files_(std::move(files.pooling)) {}

 private:
  bool writes() const { return shape().decoder_layers > 0; }
  Matrix logits(const Matrix& streams) const { return model_.network.output.value().logits(weights(), streams); }
  bool has_input_stage(const std::string& prefix) const override {
    return prefix == kInputPrefix || (prefix == kTargetPrefix && writes());
  }

  Matrix decode(ActivationCache& activations, std::vector<int> ids, int first, const Matrix& memory) const {
    Matrix x = model_.embed(activations, kTargetPrefix, std::move(ids), first);
    for (int layer = 1; layer <= shape().decoder_layers; ++layer)
      x = model_.network.decode(activations, layer, x, first, memory);
    return x;
  }

  // Writes greedily, up to and including the end token. The whole output then goes through the decoder once more,
  // since the passes over single tokens do not keep their attention.
  Task<> generate(Matrix memory, Guesses& guesses) {
    const TextNetwork& network = model_.network;
    ActivationCache token_by_token(weights(), {.changes = changes(), .kv_tokens = kMostGeneratedTokens});
    std::vector<int> ids{network.start_id};
    for (int step = 0; step < kMostGeneratedTokens && (step == 0 || ids.back() != network.end_id); ++step) {
      ids.push_back(guesses.add(logits(decode(token_by_token, {ids.back()}, step, memory))));
      // A translation is about as long as its source.
      co_yield share(step, std::max(step + 2, memory.rows()));
    }
    const std::vector<int> inputs(ids.begin(), ids.end() - 1);
    decode(activations_, inputs, 0, memory);
    results_["written_ids"] = token_data(model_.tokenizer, ids);
    results_["ended"] = {row_of({ids.back() == network.end_id ? 1 : 0})};
    const int reach = std::max({memory.rows(), count_of(inputs), kLeastReach});
    for (const std::string part : {"encoder", "decoder"})
      results_[part + "_bias"] = {network.distance_bias(weights(), part, reach)};
  }

  void fill_masks(const std::vector<int>& ids, const Matrix& last, Guesses& guesses) {
    std::vector<int> places;
    for (int place = 0; place < count_of(ids); ++place) {
      if (ids[place] != mask_) continue;
      places.push_back(place);
      if (model_.network.output) guesses.add(logits(last.slice_rows(place, 1)));
    }
    results_["mask_places"] = {row_of(places)};
  }

  // The encoder's stages before the first one that is changed in another way give what they gave before.
  void adopt_encoder(const ActivationCache& earlier) {
    bool same = activations_.adopt(earlier, kInputPrefix);
    for (int layer = 1; same; ++layer) same = activations_.adopt(earlier, layer_prefix("encoder", layer));
  }

  Task<> run_text(const std::string& text, ActivationCache earlier) {
    const std::vector<int> ids = model_.ids_of(text);
    model_.check_length("text", count_of(ids), kMostSourceTokens);
    if (std::exchange(source_ids_, ids) == ids) adopt_encoder(earlier);
    earlier = {weights(), {}};
    // T5 leaves the first of these empty, and BERT the others.
    for (const char* name : {"mask_places", "written_ids", "ended", "encoder_bias", "decoder_bias"})
      results_[name] = {};

    const std::vector<Matrix> streams = co_await model_.encode(activations_, ids).spanning(0, writes() ? 0.2F : 1);
    Guesses guesses;
    if (writes()) {
      co_await generate(streams.back(), guesses).spanning(0.2F, 1);
    } else {
      fill_masks(ids, streams.back(), guesses);
    }
    results_["ids"] = token_data(model_.tokenizer, ids);
    results_["unknown_id"] = {row_of({model_.tokenizer.unknown()})};
    results_["guess_ids"] = token_data(model_.tokenizer, guesses.ids);
    results_["guess_chances"] = {stack_of(guesses.probabilities)};
  }

  Task<> compute(const Run& run) override {
    results_.clear();
    lens_.clear();
    ActivationCache earlier = std::exchange(
        activations_,
        {weights(), {.changes = changes(), .kept = {"weights", "busiest_neurons"}, .keeps_products = true}});
    if (const auto* table = std::get_if<TableInput>(&run.input)) {
      results_ = embeddings_.look_up(*table);
    } else if (const auto* word = std::get_if<WordInContextInput>(&run.input)) {
      results_ = co_await embeddings_.word_in_context(*word, changes());
    } else if (const auto* documents = std::get_if<DocumentsInput>(&run.input)) {
      results_ = co_await embeddings_.embed_documents(*documents, changes(), read_pooling(pooling_files_));
    } else {
      co_await run_text(std::get<TextInput>(run.input).text, std::move(earlier));
    }
  }

  // The layers that lead to an answer are T5's decoder's, or BERT's own.
  int answering_layers() const { return writes() ? shape().decoder_layers : shape().encoder_layers; }
  const Matrix& answering_stream(int layer) const {
    return activations_.output(layer_prefix(writes() ? "cross" : "encoder", layer));
  }

  // The one row that a fetch names, which must be a position in those layers.
  int position_named_by(const Fetch& fetch) const {
    const std::vector<int>& rows = fetch.slice.rows;
    const bool has_text = results_.contains("guess_ids");
    if (!has_text || rows.size() != 1 || rows[0] < 0 || rows[0] >= answering_stream(1).rows())
      throw no_such_tensor(fetch.name);
    return rows[0];
  }

  const std::vector<LensRow>& lens_at(int position) {
    if (std::exchange(lens_position_, position) != position) lens_.clear();
    if (!lens_.empty()) return lens_;
    std::vector<Matrix> streams;
    for (int layer = 1; layer <= answering_layers(); ++layer)
      streams.push_back(answering_stream(layer).slice_rows(position, 1));
    const Matrix all = logits(stack_of(streams));
    for (int row = 0; row < all.rows(); ++row) lens_.emplace_back(all.slice_rows(row, 1));
    return lens_;
  }

  Task<Tensors> compute_matters(const Fetch& fetch) override {
    const TextNetwork& network = model_.network;
    if (!network.output) co_return Tensors();
    const int position = position_named_by(fetch);
    Matrix gradient = network.output->gradient(weights(), answering_stream(answering_layers()), position,
                                               lens_at(position).back().probabilities, token_named_by(fetch));
    std::map<std::string, std::vector<Matrix>> matters;  // by part
    const auto go_back = [&](const std::string& part, int layer) {
      const StageGradients found = backward_through(activations_.stage(layer_prefix(part, layer)), gradient);
      matters[part].insert(matters[part].begin(), found.matters);
      gradient = found.stream;
      return found.memory;
    };
    const int layers = shape().encoder_layers + shape().decoder_layers;
    if (writes()) {
      const Matrix encoded = activations_.output(layer_prefix("encoder", shape().encoder_layers));
      Matrix of_memory(encoded.rows(), encoded.columns());
      for (int layer = shape().decoder_layers; layer >= 1; --layer) {
        add_scaled(of_memory, go_back("cross", layer));
        go_back("decoder", layer);
        co_yield share(shape().decoder_layers - layer + 1, layers);
      }
      gradient = input_gradient(network.finish_encoding, weights().under(""), encoded, of_memory);
    }
    for (int layer = shape().encoder_layers; layer >= 1; --layer) {
      go_back("encoder", layer);
      co_yield share(layers - layer + 1, layers);
    }
    Tensors tensors;
    for (const auto& [part, planes] : matters) tensors[part + "_matters"] = {stack_of(planes)};
    co_return tensors;
  }

  TensorData read(const Fetch& fetch) override {
    const TensorName name(fetch.name);
    if (is_lens(fetch.name)) {
      if (!model_.network.output) return {};
      return read_lens(lens_at(position_named_by(fetch)), model_.tokenizer,
                       {fetch.name, {.columns = fetch.slice.columns}});
    }
    if (name.prefix.empty()) return read_from(results_, fetch);
    if (const Record* kept = activations_.find(fetch.name)) return {sliced(kept->result, fetch.slice, kept->operation)};
    const StoredStage stage = activations_.stage(name.prefix);
    if (name.layer > 0 && name.last == "moved") {
      const StoredMatrix& attention_out = weights().matrices.at(name.prefix + "attention_out_w");
      return {sliced(moved_in(replayed(name.prefix, stage), attention_out, stage.changes), fetch.slice)};
    }
    if (name.layer > 0 && name.last == "mlp_share")
      return {sliced(mlp_share_in(replayed(name.prefix, stage)), fetch.slice)};
    return replay(fetch, stage);
  }

  TextModel model_;
  int mask_ = model_.tokenizer.mask();
  std::map<std::string, std::string> pooling_files_;
  Embeddings embeddings_{model_};
  ActivationCache activations_{weights(), {}};
  std::vector<int> source_ids_;  // of the latest text
  Tensors results_;
  std::vector<LensRow> lens_;  // empty until it is asked for
  int lens_position_ = 0;
};

}  // namespace

ModelPlan text_plan(TextNetwork network, WeightList weights) {
  const ModelShape shape = network.shape;
  return {shape, std::move(weights), [network = std::move(network)](LoadedFiles files) {
            return std::make_unique<TextSession>(network, std::move(files));
          }};
}

}  // namespace dikkat
