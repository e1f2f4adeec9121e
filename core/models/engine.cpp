#include "models/engine.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

Task answer_tokens(Tokenizer tokenizer, std::string text, DataFile& answer) {
  const std::vector<int> ids = tokenizer.encode(text);
  put_ids(answer, "ids", ids);
  for (const int id : ids) answer.words["tokens"].push_back(hex_of(tokenizer.bytes_of(id)));
  put_ids(answer, "unknown_id", {tokenizer.unknown()});
  put_ids(answer, "vocabulary", {tokenizer.size()});
  answer.words["kind"] = {tokenizer.kind()};
  co_return;
}

}  // namespace

void Engine::add_tokenizer(const std::string& model, std::string_view json) {
  if (json.size() > kLargestTokenizer)
    throw Refusal("tokenizer.json", "file-too-large", {{"most", std::to_string(kLargestTokenizer >> 20U)}});
  tokenizers_.insert_or_assign(model, Tokenizer(json));
}

void Engine::forget(const std::string& model) {
  tokenizers_.erase(model);
  if (model == loaded_) session_.reset();
}

void Engine::begin_weights(const std::string& model, std::string_view config) {
  const Architecture architecture = architecture_from(Config(config));
  session_.reset();
  loaded_ = model;
  arriving_ = std::make_unique<Arriving>(Arriving{architecture, {architecture.sources, architecture.file_prefix}});
}

void Engine::feed_weights(std::string_view bytes) {
  // What has come is let go if this throws.
  std::unique_ptr<Arriving> arriving = std::move(arriving_);
  arriving->stream.feed(bytes);
  arriving_ = std::move(arriving);
}

void Engine::finish_weights() {
  const std::unique_ptr<Arriving> arrived = std::move(arriving_);
  session_ = std::make_unique<DecoderSession>(LoadedDecoder{arrived->architecture, arrived->stream.finish()},
                                              tokenizers_.at(loaded_));
}

Task Engine::answer(Question question, DataFile& answer) {
  if (question.needs_weights()) return session_->answer(std::move(question), answer);
  return answer_tokens(tokenizers_.at(question.model), question.text, answer);
}

}  // namespace dikkat
