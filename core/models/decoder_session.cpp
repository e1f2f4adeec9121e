// Runs a decoder-only model: it reads a prompt, writes after it, and gives out the tensors of the whole text.
#include <algorithm>

#include "library/heads.hpp"
#include "math/shapes.hpp"
#include "math/statistics.hpp"
#include "models/head_scores.hpp"
#include "models/stage_contributions.hpp"

namespace dikkat {
namespace {

constexpr int kCandidates = 10;

int choose_token(const Matrix& logits, const SamplingOptions& options, Random& random) {
  if (options.temperature == 0) return argmax(logits.row(0));
  Sampling sampling(logits, options);
  sampling.work_out(0);
  return Sampler(sampling.chances.row(0)).draw(random);
}

class DecoderSession final : public Session {
 public:
  DecoderSession(const Architecture& architecture, LoadedFiles files)
      : Session(architecture.shape, std::move(files.weights)),
        model_{architecture, weights()},
        tokenizer_(*files.tokenizer) {}

 private:
  // A prompt and what has been written after it. It is kept while only the number of tokens to write changes.
  struct Written {
    std::string key;
    std::vector<int> ids;
    Random random{0};
  };

  DecoderState& state() { return *current_; }
  bool has_input_stage(const std::string& prefix) const override { return prefix == kInputPrefix; }

  Task<> run_in(DecoderState& target, const std::vector<int>& ids, const Changes& its_changes = {}) {
    return target.run(ids, its_changes, {&unchanged_, &changed_, &other_});
  }

  std::vector<int> encode_prompt(const TextInput& input, const char* parameter) const {
    std::vector<int> ids = tokenizer_.encode(input.text);
    if (ids.empty()) throw Refusal(parameter, "no-tokens");
    const int most =
        std::min(kMostPromptTokens, shape().positions - input.generation.tokens - count_of(input.continuation));
    if (count_of(ids) > most)
      throw Refusal(parameter, "too-many-tokens",
                    {{"got", std::to_string(ids.size())}, {"most", std::to_string(std::max(most, 0))}});
    ids.insert(ids.end(), input.continuation.begin(), input.continuation.end());
    if (std::ranges::min(ids) < 0 || std::ranges::max(ids) >= shape().vocabulary)
      throw Refusal("tokenizer.json", "model-vocabulary");
    return ids;
  }

  // Whether the last of these is an end token that the model has written.
  bool has_ended(const std::vector<int>& ids) const {
    return count_of(ids) > prompt_length_ && std::ranges::count(model_.architecture.end_ids, ids.back()) > 0;
  }

  // Appends what the model writes to `ids_`.
  Task<> generate(Run run, const Changes& filled) {
    Generation& generation = std::get<TextInput>(run.input).generation;
    const int tokens = std::exchange(generation.tokens, 1);
    if (written_.key != run.key()) written_ = {run.key(), ids_, Random(generation.seed)};
    while (count_of(written_.ids) < prompt_length_ + tokens && !has_ended(written_.ids)) {
      const float done = share(count_of(written_.ids) - prompt_length_, tokens + 1);
      co_await run_in(state(), written_.ids, filled).spanning(done, done);
      written_.ids.push_back(choose_token(state().logits(), generation.sampling, written_.random));
    }
    ids_ = written_.ids;
    ids_.resize(std::min(count_of(ids_), prompt_length_ + tokens));
  }

  // The cells of the other text's run that a patch names.
  Matrix patch_values(const TensorChange& patch) const {
    const TensorName name(patch.tensor);
    if (name.layer > 0 && (name.last == "stream_in" || name.last == "stream_out"))
      return sliced(other_.stream(name.last == "stream_in" ? name.layer - 1 : name.layer), patch.slice);
    const std::vector<Record> records = other_.stage(name.layer).records(true);
    const Record* found = find_record(records, name.last);
    // A change gives every head the same values, so a patch of scores or weights must name its head.
    if (found == nullptr || (found->operation.planes > 1 && !patch.slice.head)) throw no_such_tensor(patch.tensor);
    return sliced(found->result, patch.slice, found->operation);
  }

  Task<Changes> with_patches_filled(Changes all, const std::string& other_text) {
    if (std::ranges::none_of(all, &Matrix::empty, &TensorChange::values)) co_return all;
    co_await run_in(other_, encode_prompt({other_text}, "other_prompt"));
    for (TensorChange& change : all) {
      if (change.values.empty()) change.values = patch_values(change);
    }
    co_return all;
  }

  // A lab reads a second prompt by itself before it patches from it. That has as many tokens as the first.
  bool may_be_other_text(const TextInput& input) const {
    if (input.generation.tokens > 0 || !input.continuation.empty() || unchanged_.covers(ids_)) return false;
    return ids_ == other_.ids() || count_of(ids_) == unchanged_.length();
  }

  Task<> compute(const Run& run) override {
    const auto& input = std::get<TextInput>(run.input);
    ids_ = encode_prompt(input, "prompt");
    prompt_length_ = count_of(ids_);
    current_ = !changes().empty() ? &changed_ : (may_be_other_text(input) ? &other_ : &unchanged_);
    // A lab compares a changed run with the unchanged one, and the next change can start from that one too.
    if (!changes().empty() && !unchanged_.covers(ids_)) co_await run_in(unchanged_, ids_).spanning(0, 0);
    const Changes filled = co_await with_patches_filled(changes(), input.other_text).spanning(0, 0);
    if (input.generation.tokens > 0) co_await generate(run, filled);
    co_await run_in(state(), ids_, filled);
  }

  Task<Tensors> compute_matters(const Fetch& fetch) override {
    const int layers = shape().decoder_layers;
    Matrix gradient = model_.output().gradient(weights(), state().stream(layers), state().length() - 1,
                                               state().probabilities(), token_named_by(fetch));
    std::vector<Matrix> matters(layers);
    for (int layer = layers; layer >= 1; --layer) {
      co_yield share(layers - layer, layers);
      const StageGradients found = backward_through(state().stage(layer), gradient);
      matters[layer - 1] = found.matters;
      gradient = found.stream;
    }
    co_return Tensors{{"decoder_matters", {stack_of(matters)}}};
  }

  TensorData read(const Fetch& fetch) override {
    const TensorName name(fetch.name);
    if (name.prefix.empty()) return read_result(fetch);
    if (name.prefix == kInputPrefix) return replay(fetch, state().stage(0));
    if (name.prefix == kOutputPrefix) return read_output_stage(fetch);
    if (name.last == "stream_out") return {sliced(state().stream(name.layer), fetch.slice)};
    if (name.last == "moved") return {sliced(state().moved(name.layer), fetch.slice)};
    if (name.last == "mlp_share") return {sliced(state().mlp_share(name.layer), fetch.slice)};
    if (name.last == "weights")
      return {sliced(state().attention(name.layer), fetch.slice,
                     {.name = fetch.name, .planes = shape().heads, .heads = shape().heads})};
    return replay(fetch, state().stage(name.layer));
  }

  // The likeliest next tokens, in order.
  std::vector<int> candidates() { return largest(state().logits().row(0), std::min(kCandidates, shape().vocabulary)); }

  // The final norm of the last token, and the logits of the candidates alone, so that each can be explained.
  TensorData read_output_stage(const Fetch& fetch) {
    const Weights own = weights().under("");
    const Weights with_candidates = [&](const std::string& name) {
      return name == "next_logits_w" ? Variable{transposed(weights().unembedding().gather_columns(candidates()))}
                                     : own(name);
    };
    const Stage stage = [&](Pass& pass) {
      const Named last = pass.constant("final_stream", state().last_stream(shape().decoder_layers));
      return pass.linear("next_logits", model_.architecture.final_norm(pass, last));
    };
    return replay(fetch, {stage, with_candidates});
  }

  // These two have a column for each token of the vocabulary, and are computed only for the columns that are asked for.
  TensorData read_by_token(const Fetch& fetch) {
    const std::vector<int>& ids = fetch.slice.columns;
    if (ids.empty() || std::ranges::min(ids) < 0 || std::ranges::max(ids) >= shape().vocabulary)
      throw no_such_tensor(fetch.name);
    if (fetch.name == "vocabulary") return token_data(tokenizer_, ids);
    std::vector<Matrix> rows;
    for (const int id : ids)
      rows.push_back(attribution_(state(), id).reshaped(1, shape().decoder_layers * shape().heads));
    return {sliced(transposed(stack_of(rows)), {.rows = fetch.slice.rows})};
  }

  TensorData whole_result(const std::string& name) {
    if (name == "ids") return token_data(tokenizer_, ids_);
    if (name == "ended_after") return {has_ended(ids_) ? row_of({count_of(ids_) - prompt_length_}) : Matrix()};
    if (name == "logits") return {state().logits()};
    if (name == "probabilities") return {state().probabilities()};
    if (name == "next_ids") return token_data(tokenizer_, candidates());
    if (name == "next_logits") return {sliced(state().logits(), {.columns = candidates()})};
    if (name == "next_probabilities") return {sliced(state().probabilities(), {.columns = candidates()})};
    if (name == "previous_token" || name == "induction")
      return {mean_attention(state(), shape(), pattern_cells(name, ids_))};
    throw no_such_tensor(name);
  }

  TensorData read_result(const Fetch& fetch) {
    if (fetch.name == "vocabulary" || fetch.name == "head_shares") return read_by_token(fetch);
    if (is_lens(fetch.name)) return read_lens(state().lens(), tokenizer_, fetch);
    return read_from({{fetch.name, whole_result(fetch.name)}}, fetch);
  }

  Decoder model_;
  Tokenizer tokenizer_;
  // The latest run without changes, the latest with any, and that of the text which patches were last taken from.
  DecoderState unchanged_{model_};
  DecoderState changed_{model_};
  DecoderState other_{model_};
  DecoderState* current_ = &unchanged_;
  LogitAttribution attribution_{model_};
  Written written_;
  std::vector<int> ids_;  // of the current run: the prompt, and then what was written
  int prompt_length_ = 0;
};

}  // namespace

ModelPlan decoder_plan(Architecture architecture, WeightList weights) {
  const auto decoder = std::make_shared<const Architecture>(std::move(architecture));
  return {decoder->shape, std::move(weights),
          [decoder](LoadedFiles files) { return std::make_unique<DecoderSession>(*decoder, std::move(files)); },
          decoder};
}

}  // namespace dikkat
