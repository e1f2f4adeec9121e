#include "models/engine.hpp"

#include <algorithm>

namespace dikkat {
namespace {

Task<Tensors> tokenize(Tokenizer tokenizer, Request request) {
  const Tensors results{{"ids", token_data(tokenizer, tokenizer.encode(std::get<TextInput>(request.run.input).text))},
                        {"unknown_id", {row_of({tokenizer.unknown()})}}};
  Tensors tensors;
  for (const Fetch& fetch : request.fetches) tensors[fetch.name] = read_from(results, fetch);
  co_return tensors;
}

}  // namespace

void Engine::add_tokenizer(const std::string& model, std::string_view json) {
  check_tokenizer_text(json);
  tokenizers_.insert_or_assign(model, Tokenizer(json));
}

void Engine::forget(const std::string& model) {
  if (model == loaded_) free_weights();
  tokenizers_.erase(model);
}

void Engine::free_weights() {
  tuned_.reset();
  session_.reset();
}

void Engine::begin_weights(const std::string& model, std::string_view config, Use use) {
  const Config read(config);
  check_use(read.architecture(), use);
  ModelPlan plan = plan_from(read);
  free_weights();
  plan_ = std::move(plan);
  pooling_files_.clear();
  loaded_ = model;
  architecture_ = read.architecture();
  loading_ = std::make_unique<Loading>(Loading{WeightStream(plan_.weights)});
}

void Engine::feed_weights(std::string_view bytes) {
  // If this throws, the weights that have been read so far are freed.
  std::unique_ptr<Loading> loading = std::move(loading_);
  if (!std::exchange(loading->begun, true)) check_file_start("model.safetensors", bytes);
  read_model_file("model.safetensors", [&] { loading->stream.feed(bytes); });
  loading_ = std::move(loading);
}

void Engine::end_weights_file() {
  loading_->stream.end_file();
  loading_->begun = false;
}

void Engine::finish_weights() {
  const std::unique_ptr<Loading> complete = std::move(loading_);
  const bool reads_text = use_of(architecture_) != Use::kDetection;
  session_ = plan_.open({complete->stream.finish(), reads_text ? &tokenizers_.at(loaded_) : nullptr, pooling_files_});
}

Task<Tensors> Engine::fetch(Request request) {
  if (request.run.use == Use::kTokenizer) return tokenize(tokenizers_.at(request.run.model), request);
  check_use(architecture_, request.run.use);
  if (!request.run.tuning) return session_->fetch(std::move(request));
  if (!tuned_) tuned_ = std::make_unique<TunedModel>(plan_, *session_, tokenizers_.at(loaded_));
  return tuned_->fetch(std::move(request));
}

}  // namespace dikkat
