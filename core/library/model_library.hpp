// Where labs fetch tensors of published models: from the model if it is on this device, and otherwise from a recording.
#pragma once

#include <deque>

#include "base/refusal.hpp"
#include "library/model_host.hpp"
#include "scene/trace.hpp"

namespace dikkat {

class ModelLibrary {
 public:
  // Without a host there are only recordings. The host must outlive its use here.
  explicit ModelLibrary(ModelHost* host = nullptr) : host_(host) {}

  // It never throws a Refusal. The response holds the error, and whichever tensors are available.
  Task<Response> fetch(Run run, std::vector<Fetch> fetches);
  // A tensor that the model has computed lately.
  std::optional<TensorData> cached(const Run& run, const Fetch& fetch);
  bool is_present(const std::string& model, Use use) const;
  // While this is set, fetches are answered from the recordings even if the model is here, and so load nothing.
  bool only_recordings = false;
  // The learner has paused the computing, so the host should stop too.
  void pause();

  void run(StoreCommand command, const ModelSet& wanted);
  // Finds out where these models would be downloaded from, unless that is known or another download is under way.
  void offer(const ModelSet& wanted);
  const StoreState& store() const;
  // The panel asks the learner to confirm the deletion of this model. An empty name cancels that.
  void ask_before_deleting(std::string model);
  const std::string& to_delete() const { return to_delete_; }
  // The download that was last offered.
  const std::optional<ModelSet>& offered() const { return offered_; }
  // Makes the labs compute again, after an error that may be temporary, such as a lack of memory.
  void try_again() { ++arrivals_; }

  // This goes up whenever a lab should compute again, and `revision` whenever the model's panel should be drawn again.
  int arrivals() const { return arrivals_ + store().arrivals; }
  int revision() const { return arrivals_ + changes_ + store().revision; }

 private:
  struct CacheEntry {
    std::string key;
    TensorData data;
  };

  // A page that came with a recording of its own has no engine.
  ModelHost* host() const;
  void add_to_cache(const Run& run, const Fetch& fetch, TensorData data);

  ModelHost* host_ = nullptr;
  std::deque<CacheEntry> cache_;  // the most recently used first
  int cached_at_ = 0;             // the store's count of arrivals when the cache was filled
  std::string to_delete_;
  std::optional<ModelSet> offered_;
  int arrivals_ = 0;
  int changes_ = 0;  // counts the changes that need no new trace
};

// The library that a trace was given, or else one that has only the recordings.
ModelLibrary& models_of(const Trace& trace);

}  // namespace dikkat
