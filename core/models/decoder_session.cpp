#include "models/decoder_session.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "math/shapes.hpp"
#include "math/softmax.hpp"
#include "math/statistics.hpp"
#include "models/insights.hpp"

namespace dikkat {
namespace {

constexpr int kCandidates = 10;

// 1 × ids.size(), from the one row of `m`.
Matrix picked(const Matrix& m, std::span<const int> ids) {
  Matrix row(1, count_of(ids));
  for (int i = 0; i < row.columns(); ++i) row(0, i) = m(0, ids[i]);
  return row;
}

std::vector<int> best_of(const Matrix& logits) {
  return largest(logits.row(0), std::min(kCandidates, logits.columns()));
}

int choose_token(const Matrix& logits, const SamplingOptions& options, Random& random) {
  if (options.temperature == 0) return argmax(logits.row(0));
  Sampling sampling(logits, options);
  sampling.work_out(0);
  return Sampler(sampling.chances.row(0)).draw(random);
}

}  // namespace

ModelPlan decoder_plan(Architecture architecture, WeightList weights) {
  return {std::move(weights),
          [architecture = std::move(architecture)](ModelWeights loaded, const Tokenizer* tokenizer) {
            return std::make_unique<DecoderSession>(LoadedDecoder{architecture, std::move(loaded)}, *tokenizer);
          }};
}

DecoderSession::DecoderSession(LoadedDecoder model, Tokenizer tokenizer)
    : model_(std::move(model)), tokenizer_(std::move(tokenizer)), intact_(model_, {}) {}

Reading& DecoderSession::reading_for(const Question& question) {
  const DecoderShape& shape = model_.shape();
  Heads heads;
  for (const auto& [layer, head, part] : question.silenced) {
    if (layer > shape.layers || head > shape.heads) {
      throw Refusal("ablate", "no-such-head",
                    {{"got", HeadName{layer, head}.text()}, {"most", HeadName{shape.layers, shape.heads}.text()}});
    }
    heads.emplace(layer - 1, head - 1);
  }
  if (heads.empty()) return intact_;
  if (!altered_ || altered_->silenced() != heads) altered_.emplace(model_, std::move(heads));
  return *altered_;
}

bool DecoderSession::has_ended(const std::vector<int>& ids) const {
  return count_of(ids) > writing_.prompt_length && std::ranges::count(model_.architecture.end_ids, ids.back()) > 0;
}

Task DecoderSession::write(const Question& question, Reading& reading) {
  const Question start{.model = question.model,
                       .text = question.text,
                       .silenced = question.silenced,
                       .generate = 1,
                       .sampling = question.sampling,
                       .seed = question.seed};
  if (writing_.key != start.key()) {
    std::vector<int> ids = tokenizer_.encode(question.text);
    const int length = count_of(ids);
    writing_ = {start.key(), std::move(ids), length, Random(question.seed)};
  }
  const int length = writing_.prompt_length;
  if (length == 0) throw Refusal("prompt", "no-tokens");
  const int most = std::min(kMostPromptTokens, model_.shape().positions - question.generate);
  if (length > most)
    throw Refusal("prompt", "too-many-tokens",
                  {{"got", std::to_string(length)}, {"most", std::to_string(std::max(most, 0))}});
  if (std::ranges::max(writing_.ids) >= model_.shape().vocabulary) throw Refusal("tokenizer.json", "model-vocabulary");

  while (count_of(writing_.ids) < length + question.generate && !has_ended(writing_.ids)) {
    const float done = share(count_of(writing_.ids) - length, question.generate + 1);
    for (Task task = reading.read(writing_.ids); task.resume();) co_yield done;
    writing_.ids.push_back(choose_token(reading.logits(), question.sampling, writing_.random));
  }
}

void DecoderSession::describe_text(const Reading& reading, const std::vector<int>& ids, DataFile& answer) const {
  DecoderShape shape = model_.shape();
  shape.parameters = model_.weights.count;
  put_shape(answer, shape);
  put_ids(answer, "ids", ids);
  answer.words["tokens"] = bytes_of(ids);
  put(answer, "embedding_picture", picture_of(reading.stream(0)));
  for (const std::string name : {"previous_token", "induction"}) {
    if (const auto places = habit_places(name, ids); !places.empty()) put(answer, name, habit(reading, shape, places));
  }
}

void DecoderSession::describe_next(Reading& reading, int target, DataFile& answer) const {
  const Matrix lens = softmax(reading.lens());
  const Matrix logits = reading.logits();
  const std::vector<int> best = best_of(logits);
  put(answer, "logits", logits);
  put_ids(answer, "next_ids", best);
  answer.words["next_tokens"] = bytes_of(best);
  put(answer, "next_logits", picked(logits, best));
  put(answer, "next_probabilities", picked(softmax(logits), best));

  if (target < 0 || target >= logits.columns()) target = best.front();
  std::vector<int> guesses;
  const Matrix chances(1, lens.rows());
  const Matrix guess_chances(1, lens.rows());
  for (int layer = 0; layer < lens.rows(); ++layer) {
    guesses.push_back(argmax(reading.lens().row(layer)));
    chances(0, layer) = lens(layer, target);
    guess_chances(0, layer) = lens(layer, guesses.back());
  }
  put_ids(answer, "lens_ids", guesses);
  answer.words["lens_tokens"] = bytes_of(guesses);
  put(answer, "lens_probabilities", guess_chances);
  put_ids(answer, "target_id", {target});
  answer.words["target_token"] = bytes_of({&target, 1});
  put(answer, "target_by_layer", chances);
  put(answer, "head_shares", direct_shares(reading, model_, target));
}

void DecoderSession::describe_intact(DataFile& answer) {
  const Matrix chances = softmax(intact_.logits());
  put(answer, "intact_probabilities", picked(chances, ids_in(answer, "next_ids")));
  put(answer, "intact_target", picked(chances, ids_in(answer, "target_id")));
  const int best = argmax(chances.row(0));
  answer.words["intact_token"] = bytes_of({&best, 1});
}

// Runs one layer again, between the start and the end of the model, and keeps every result.
void DecoderSession::open_layer(const Reading& reading, const std::vector<int>& ids, int layer,
                                DataFile& answer) const {
  const Hook keep = [&](const Operation& operation, Matrix& result) {
    reading.silence(layer, operation, result);
    return Fate::kKeep;
  };
  const Weights own = model_.weights.under(layer_prefix(layer));
  const Matrix last = reading.last_streams().slice_rows(model_.shape().layers, 1);
  const Matrix candidates = transposed(model_.unembedding().gather_columns(ids_in(answer, "next_ids")));
  Pass pass([&](const std::string& name) { return name == "next_logits_w" ? Variable{candidates} : own(name); },
            {.hook = keep});
  const Named embedded = model_.embed(pass, ids, 0);
  model_.architecture.layer(pass, layer == 0 ? embedded : pass.constant("stream_in", reading.stream(layer)), 0);
  pass.linear("next_logits", model_.architecture.final_norm(pass, pass.constant("final_stream", last)));
  for (const auto& [operation, result] : pass.records()) {
    put_operation(answer, operation);
    // The asker has these already, or can make them.
    if (operation.kind != Operation::kSoftmax && operation.kind != Operation::kMask)
      put(answer, operation.name, result);
  }
}

Task DecoderSession::answer(Question question, DataFile& answer) {
  const int layer = std::clamp(question.layer, 1, model_.shape().layers) - 1;
  if (question.kind == Question::kMatrix) {
    put(answer, question.text, model_.weights.matrices.at(layer_prefix(layer) + question.text).unpacked());
    co_return;
  }
  Reading& reading = reading_for(question);
  for (Task task = write(question, reading); task.resume();) co_yield task.progress();
  std::vector<int> ids = writing_.ids;
  ids.resize(std::min(count_of(ids), writing_.prompt_length + question.generate));
  const bool compared = question.kind == Question::kPass && &reading != &intact_;
  for (Task task = reading.read(ids); task.resume();) co_yield task.progress() * (compared ? 0.5F : 1);
  for (Task task = intact_.read(ids); compared && task.resume();) co_yield (1 + task.progress()) / 2;

  if (question.kind == Question::kPass) {
    describe_text(reading, ids, answer);
    describe_next(reading, question.target, answer);
    if (has_ended(ids)) put_ids(answer, "ended_after", {count_of(ids) - writing_.prompt_length});
    if (compared) describe_intact(answer);
  } else if (question.kind == Question::kAttention) {
    put(answer, "weights", reading.attention(layer));
    put(answer, "neuron_picture", reading.neurons(layer));
    put(answer, "key_picture", picture_of(reading.cached(layer).k.value));
    put(answer, "value_picture", picture_of(reading.cached(layer).v.value));
  } else {
    put_ids(answer, "next_ids", best_of(reading.logits()));
    open_layer(reading, ids, layer, answer);
  }
}

}  // namespace dikkat
