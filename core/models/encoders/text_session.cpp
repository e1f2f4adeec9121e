// Answers the questions about one loaded BERT or T5, and keeps its latest run between them.
#include <algorithm>

#include "base/refusal.hpp"
#include "math/softmax.hpp"
#include "math/statistics.hpp"
#include "models/encoders/meanings.hpp"

namespace dikkat {
namespace {

constexpr int kGuesses = 5;
// A figure of the bias by distance shows at least this far each way.
constexpr int kLeastReach = 12;

class TextSession final : public Session {
 public:
  explicit TextSession(LoadedText model) : model_(std::move(model)) {}

  Task answer(Question question, DataFile& answer) override {
    if (question.kind == Question::kContexts) return meanings_.follow_word(std::move(question), answer);
    if (question.kind == Question::kSentences) return meanings_.sum_up(std::move(question), answer);
    return answer_by_run(std::move(question), answer);
  }

 private:
  struct Run {
    std::string key;
    Journal journal;
    DataFile whole;  // the answer to kPass
    std::vector<int> guess_ids;
    std::vector<Matrix> guess_chances;
  };

  void check_heads(const Question& question) const {
    const TextNetwork& network = model_.network;
    for (const HeadName& head : question.silenced) {
      HeadName last{head.part == "encoder" ? network.shape.layers : network.decoder_layers, network.shape.heads,
                    head.part};
      if (head.layer <= last.layer && head.head <= last.head) continue;
      if (last.layer == 0) last = {network.shape.layers, last.head, "encoder"};
      throw Refusal("ablate", "no-such-head", {{"got", head.text()}, {"most", last.text()}});
    }
  }

  // Returns the likeliest. x: 1 × width.
  int guess(Run& run, const Matrix& x) const {
    const Matrix logits = model_.network.logits(model_.weights, x);
    if (!all_finite(logits)) throw Refusal("model.safetensors", "model-overflow");
    const Matrix chances = softmax(logits);
    const std::vector<int> best = largest(logits.flat(), std::min(kGuesses, logits.columns()));
    run.guess_ids.insert(run.guess_ids.end(), best.begin(), best.end());
    run.guess_chances.push_back(gather_rows(chances.reshaped(chances.size(), 1), best).reshaped(1, count_of(best)));
    return best.front();
  }

  Matrix decode(Journal& journal, std::span<const int> ids, int first, const Matrix& memory) const {
    Matrix x = model_.network.embed(model_.weights, ids);
    for (int layer = 0; layer < model_.network.decoder_layers; ++layer)
      x = model_.network.decode(journal, layer, x, first, memory);
    return x;
  }

  // Greedily, up to and with the end token. The whole is then read once more, to keep its attention.
  Task write(Run& run, std::set<HeadName> silenced, Matrix memory) const {
    const TextNetwork& network = model_.network;
    Journal cached(model_.weights, {.silenced = std::move(silenced), .cache = kMostGeneratedTokens});
    std::vector<int> ids{network.start_id};
    for (int step = 0; step < kMostGeneratedTokens && (step == 0 || ids.back() != network.end_id); ++step) {
      ids.push_back(guess(run, decode(cached, {&ids.back(), 1}, step, memory)));
      // A translation is about as long as its source.
      co_yield share(step, std::max(step + 2, memory.rows()));
    }
    const std::span<const int> read = std::span(ids).first(ids.size() - 1);
    decode(run.journal, read, 0, memory);
    put_ids(run.whole, "written_ids", ids);
    put_ids(run.whole, "ended", {ids.back() == network.end_id ? 1 : 0});
    run.whole.words["written_tokens"] = tokens_of(model_.tokenizer, ids);
    put(run.whole, "target_picture", picture_of(network.embed(model_.weights, read)));
    for (const std::string part : {"encoder", "decoder"}) {
      const int reach = std::max({memory.rows(), count_of(read), kLeastReach});
      put(run.whole, part + "_bias", network.distance_bias(model_.weights, part, reach));
    }
  }

  void fill_masks(Run& run, const std::vector<int>& ids, const Matrix& last) const {
    std::vector<int> places;
    for (int place = 0; place < count_of(ids); ++place) {
      if (model_.tokenizer.bytes_of(ids[place]) != "[MASK]") continue;
      places.push_back(place);
      if (model_.network.logits) guess(run, last.slice_rows(place, 1));
    }
    put_ids(run.whole, "mask_places", places);
  }

  void describe(Run& run, const std::vector<int>& ids, const std::vector<Matrix>& streams) const {
    DataFile& whole = run.whole;
    DecoderShape shape = model_.network.shape;
    shape.parameters = model_.weights.count;
    put_shape(whole, shape);
    put_ids(whole, "ids", ids);
    whole.words["tokens"] = tokens_of(model_.tokenizer, ids);
    put_ids(whole, "unknown_id", {model_.tokenizer.unknown()});
    put(whole, "source_picture", picture_of(streams.front()));
    put(whole, "memory_picture", picture_of(streams.back()));
    for (const std::string part : {"encoder", "decoder", "cross"}) {
      put(whole, part, run.journal.stacked(part, "weights"));
      if (part != "decoder") put(whole, part + "_neurons", run.journal.stacked(part, "neurons"));
    }
    put_ids(whole, "guess_ids", run.guess_ids);
    put(whole, "guess_chances", stack_of(run.guess_chances));
    whole.words["guess_tokens"] = tokens_of(model_.tokenizer, run.guess_ids);
    std::erase_if(whole.arrays, [](const auto& entry) { return entry.second.values.empty(); });
    std::erase_if(whole.words, [](const auto& entry) { return entry.second.empty(); });
  }

  Task bring_run(Question question) {
    const std::string key = Question{.text = question.text, .silenced = question.silenced}.key();
    if (run_ && run_->key == key) co_return;
    check_heads(question);
    const std::vector<int> ids = model_.ids_of(question.text);
    model_.check_length("text", count_of(ids), kMostSourceTokens);
    run_.reset();
    Run run{key, {model_.weights, {question.silenced, {"weights", "neurons"}}}};
    const bool writes = model_.network.decoder_layers > 0;
    std::vector<Matrix> streams;
    for (Task task = model_.encode(run.journal, ids, streams); task.resume();)
      co_yield task.progress() * (writes ? 0.2F : 1);
    for (Task task = write(run, question.silenced, streams.back()); writes && task.resume();)
      co_yield 0.2F + 0.8F * task.progress();
    if (!writes) fill_masks(run, ids, streams.back());
    describe(run, ids, streams);
    run_ = std::make_unique<Run>(std::move(run));
  }

  Task answer_by_run(Question question, DataFile& answer) {
    if (question.kind == Question::kTable) co_return meanings_.look_up(question, answer);
    if (question.kind == Question::kMatrix) {
      const std::string name = stage_prefix(question.part, question.layer - 1) + question.text;
      co_return put(answer, question.text, model_.weights.matrices.at(name).unpacked());
    }
    for (Task task = bring_run(question); task.resume();) co_yield task.progress();
    if (question.kind == Question::kLayer) co_return run_->journal.open(question.part, question.layer - 1, answer);
    answer = run_->whole;
  }

  LoadedText model_;
  Meanings meanings_{model_};
  std::unique_ptr<Run> run_;
};

}  // namespace

ModelPlan text_plan(TextNetwork network, WeightList weights) {
  return {std::move(weights), [network = std::move(network)](ModelWeights loaded, const Tokenizer* tokenizer) {
            return std::make_unique<TextSession>(LoadedText{network, std::move(loaded), *tokenizer});
          }};
}

}  // namespace dikkat
