#include "models/engine.hpp"

#include <algorithm>

#include "models/pooling_files.hpp"

namespace dikkat {
namespace {

Task answer_tokens(Tokenizer tokenizer, std::string text, DataFile& answer) {
  const std::vector<int> ids = tokenizer.encode(text);
  put_ids(answer, "ids", ids);
  if (!ids.empty()) answer.words["tokens"] = tokens_of(tokenizer, ids);
  put_ids(answer, "unknown_id", {tokenizer.unknown()});
  put_ids(answer, "vocabulary", {tokenizer.size()});
  answer.words["kind"] = {tokenizer.kind()};
  co_return;
}

}  // namespace

void Engine::add_tokenizer(const std::string& model, std::string_view json) {
  check_tokenizer_text(json);
  tokenizers_.insert_or_assign(model, Tokenizer(json));
}

void Engine::forget(const std::string& model) {
  tokenizers_.erase(model);
  if (model == loaded_) session_.reset();
}

void Engine::begin_weights(const std::string& model, std::string_view config, Use use) {
  const Config read(config);
  check_use(read.architecture(), use);
  const ModelPlan plan = plan_from(read);
  session_.reset();
  pooling_files_.clear();
  loaded_ = model;
  architecture_ = read.architecture();
  arriving_ = std::make_unique<Arriving>(Arriving{plan, WeightStream(plan.weights)});
}

void Engine::feed_weights(std::string_view bytes) {
  // What has come is let go if this throws.
  std::unique_ptr<Arriving> arriving = std::move(arriving_);
  if (!std::exchange(arriving->begun, true)) check_file_start("model.safetensors", bytes);
  read_model_file("model.safetensors", [&] { arriving->stream.feed(bytes); });
  arriving_ = std::move(arriving);
}

void Engine::finish_weights() {
  const std::unique_ptr<Arriving> arrived = std::move(arriving_);
  const bool reads_text = use_of(architecture_) != Use::kDetecting;
  session_ = arrived->plan.open(arrived->stream.finish(), reads_text ? &tokenizers_.at(loaded_) : nullptr);
}

Task Engine::answer(Question question, DataFile& answer) {
  if (question.kind == Question::kTokens) return answer_tokens(tokenizers_.at(question.model), question.text, answer);
  check_use(architecture_, question.use);
  if (question.kind == Question::kSentences) question.pooling = read_pooling(pooling_files_);
  return session_->answer(std::move(question), answer);
}

}  // namespace dikkat
