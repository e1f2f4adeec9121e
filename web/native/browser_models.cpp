#include "browser_models.hpp"

#include <algorithm>

#include "library/catalogue.hpp"

namespace dikkat {
namespace {

void send_command(const char* name) {
  Json message;
  message["command"] = name;
  host::run_model_command(message);
}

}  // namespace

Refusal refusal_in(const js::Problem& problem) {
  return {problem.facts.at("name"), problem.reason, Facts(problem.facts.begin(), problem.facts.end())};
}

Json wanted_model(const std::string& model, Use use) {
  const ListedModel* listed = listed_model(model);
  Json json;
  json["name"] = model;
  json["use"] = use;
  json["revisions"] = revisions_of(model);
  const Words optional = pooling_files(model, use);
  Words names = model_files(use);
  // The weights come last, so a model that has them has all its files.
  names.insert(names.end() - 1, optional.begin(), optional.end());
  for (const std::string& name : names) {
    Json& file = json["files"].emplace_back();
    file["name"] = name;
    file["optional"] = std::ranges::count(optional, name) > 0;
    if (listed == nullptr || !listed->files.contains(name)) continue;
    file["bytes"] = listed->files.at(name).bytes;
    file["sha256"] = listed->files.at(name).sha256;
  }
  return json;
}

Presence BrowserModels::presence(const std::string& model, Use use) {
  if (!std::exchange(status_requested_, true)) send_command("status");
  if (!present_) return Presence::kUnknown;
  const bool has_tokenizer = use == Use::kDetection || std::ranges::count(present_->first, model) > 0;
  const bool has_weights = use == Use::kTokenizer || std::ranges::count(present_->second, model) > 0;
  return has_tokenizer && has_weights ? Presence::kPresent : Presence::kAbsent;
}

Reply BrowserModels::poll(const Request& request) {
  if (std::string key = request.key(); key != request_key_) {
    request_key_ = std::move(key);
    reply_ = {.pause = {0, true}};
    refusal_.reset();
    const auto* input = std::get_if<PictureInput>(&request.run.input);
    picture_ = input != nullptr ? input->picture : nullptr;
    Json message;
    message["command"] = "fetch";
    message["key"] = request_key_;
    message["model"] = request.run.model;
    message["use"] = request.run.use;
    message["hasPicture"] = picture_ != nullptr;
    host::run_model_command(message);
  }
  if (refusal_ || reply_.tensors) request_key_.clear();
  if (refusal_) throw Refusal(*refusal_);
  return reply_.tensors ? std::exchange(reply_, {}) : reply_;
}

void BrowserModels::pause() {
  if (!std::exchange(request_key_, "").empty()) send_command("pause");
}

std::string_view BrowserModels::asked_picture(std::string_view key) const {
  return key == request_key_ && picture_ ? picture_->pixels : std::string_view();
}

void BrowserModels::run(StoreCommand command, const ModelSet& wanted) {
  static constexpr std::array kNames{"locate", "measure", "download", "cancel", "open", "delete"};
  if (command != StoreCommand::kDelete && command != StoreCommand::kCancel) store_.wanted = wanted;
  if (command == StoreCommand::kLocate || command == StoreCommand::kMeasure) store_.stage = StoreState::kLocating;
  if (command == StoreCommand::kDownload) store_.stage = StoreState::kDownloading;
  ++store_.revision;
  Json message;
  message["command"] = kNames.at(static_cast<std::size_t>(command));
  for (const std::string& model : wanted.models) message["models"].push_back(wanted_model(model, wanted.use));
  if (command == StoreCommand::kLocate && has_quick_alternative(wanted))
    message["quick"] = wanted_model(kQuickModel, wanted.use);
  host::run_model_command(message);
}

void BrowserModels::take_state(const js::ModelStoreState& state) {
  present_.emplace(state.tokenizers, state.whole);
  store_.kept.clear();
  for (const auto& [model, bytes] : state.kept.items()) store_.kept.push_back({model, bytes});
  store_.stage = static_cast<StoreState::Stage>(state.stage);
  store_.source = state.source;
  store_.bytes = state.bytes;
  store_.resumable = state.resumable;
  store_.done = state.done;
  store_.memory = state.memory.value_or(0);
  store_.stalled = state.stalled.value_or(false);
  store_.site_closed = state.site_closed.value_or(false);
  store_.quick.reset();
  if (state.quick_source) store_.quick = {*state.quick_source, state.quick_bytes.value_or(0)};
  store_.loading = state.loading;
  store_.problem.reset();
  if (state.failure) {
    store_.problem = refusal_in(state.failure->problem).message();
    store_.failed = {state.failure->models, static_cast<Use>(state.failure->use)};
  }
  if (std::exchange(store_.arrivals, state.arrivals) != state.arrivals) request_key_.clear();
  ++store_.revision;
}

void BrowserModels::take_reply(const js::ModelResult& reply, std::string_view tensors) {
  if (reply.key != request_key_) return;
  reply_.pause.progress = static_cast<float>(reply.progress.value_or(1));
  if (reply.refusal) refusal_ = refusal_in(*reply.refusal);
  if (!tensors.empty()) reply_.tensors = decode_tensors(tensors);
}

std::string BrowserModels::place(App& app) {
  const Params& params = app.shown_workspace().params();
  return params.lab().id + " " + (params.lab().uses_models ? params.text("model") : "");
}

void BrowserModels::tell_failure(App& app) const {
  if (!store_.problem) return;
  app.tell(Message{"model-store.failed",
                   {{"model", model_label(store_.failed.models.front())}},
                   std::make_shared<const Message>(*store_.problem)});
}

}  // namespace dikkat
