#include "library/model_library.hpp"

#include <algorithm>

#include "library/own_recording.hpp"
#include "library/recordings.hpp"

namespace dikkat {
namespace {

// The cache has room for all the results of a layer on the longest prompt, or for the results of many short ones.
constexpr std::size_t kMostCachedTensors = 512;
constexpr int kMostCachedNumbers = 12'000'000;

std::string cache_key(const Run& run, const Fetch& fetch) { return fetch.key() + run_key_for(run, fetch); }

std::optional<TensorData> from_recordings(const Run& run, const Fetch& fetch) {
  if (const DataFile* own = own_recording()) return tensor_in(*own, run, fetch);
  return recorded_tensor(run_key_for(run, fetch), fetch.key());
}

}  // namespace

ModelLibrary& models_of(const Trace& trace) {
  static ModelLibrary recordings_only;
  return trace.models() != nullptr ? *trace.models() : recordings_only;
}

ModelHost* ModelLibrary::host() const { return own_recording() != nullptr ? nullptr : host_; }

const StoreState& ModelLibrary::store() const {
  static const StoreState empty;
  return host() != nullptr ? host_->store() : empty;
}

bool ModelLibrary::is_present(const std::string& model, Use use) const {
  return host() != nullptr && host_->presence(model, use) == Presence::kPresent;
}

void ModelLibrary::pause() {
  if (host() != nullptr) host_->pause();
}

void ModelLibrary::run(StoreCommand command, const ModelSet& wanted) {
  if (command != StoreCommand::kLocate) to_delete_.clear();
  if (host() != nullptr) host_->run(command, wanted);
}

void ModelLibrary::ask_before_deleting(std::string model) {
  to_delete_ = std::move(model);
  ++changes_;
}

void ModelLibrary::offer(const ModelSet& wanted) {
  offered_ = wanted;
  if (is_local_model(wanted.models.front())) return;
  if (store().stage != StoreState::kDownloading && (store().wanted != wanted || store().stage == StoreState::kIdle))
    run(StoreCommand::kLocate, wanted);
}

std::optional<TensorData> ModelLibrary::cached(const Run& run, const Fetch& fetch) {
  // After a download or a deletion, the same name may stand for other files.
  if (std::exchange(cached_at_, store().arrivals) != store().arrivals) cache_.clear();
  const auto found = std::ranges::find(cache_, cache_key(run, fetch), &CacheEntry::key);
  if (found == cache_.end()) return std::nullopt;
  std::rotate(cache_.begin(), found, found + 1);
  return cache_.front().data;
}

void ModelLibrary::add_to_cache(const Run& run, const Fetch& fetch, TensorData data) {
  cache_.push_front({cache_key(run, fetch), std::move(data)});
  std::size_t count = 1;
  for (int numbers = cache_[0].data.values.size(); count < std::min(cache_.size(), kMostCachedTensors); ++count) {
    numbers += cache_[count].data.values.size();
    if (numbers > kMostCachedNumbers) break;
  }
  cache_.resize(count);
}

Task<Response> ModelLibrary::fetch(Run run, std::vector<Fetch> fetches) {
  while (!only_recordings && host() != nullptr && host_->presence(run.model, run.use) == Presence::kUnknown)
    co_yield Pause{0, true};
  Response response{.recorded = only_recordings || !is_present(run.model, run.use)};
  Request request{run};
  for (const Fetch& fetch : fetches) {
    const std::optional<TensorData> known = response.recorded ? from_recordings(run, fetch) : cached(run, fetch);
    if (known) response.tensors[fetch.name] = *known;
    if (!known && !(response.recorded && fetch.optional)) request.fetches.push_back(fetch);
  }
  if (request.fetches.empty()) co_return response;
  if (response.recorded) {
    response.error.emplace(run.model, run.use == Use::kTokenizer ? "tokenizer-absent" : "model-absent");
    co_return response;
  }

  try {
    Reply reply = host_->poll(request);
    for (; !reply.tensors; reply = host_->poll(request)) co_yield reply.pause;
    for (const Fetch& fetch : request.fetches)
      add_to_cache(run, fetch, response.tensors[fetch.name] = (*reply.tensors)[fetch.name]);
  } catch (const Refusal& refusal) {
    response.error = refusal;
  } catch (const std::bad_alloc&) {
    response.error.emplace(run.model, "model-memory");
  }
  co_return response;
}

}  // namespace dikkat
