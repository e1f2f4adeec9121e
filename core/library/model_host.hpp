// What a shell provides for published models: a store that downloads and keeps them, and an engine that runs them.
#pragma once

#include <optional>

#include "base/message.hpp"
#include "library/request.hpp"
#include "library/response.hpp"
#include "scene/task.hpp"

namespace dikkat {

enum class Presence { kUnknown, kAbsent, kPresent };

struct Reply {
  std::optional<Tensors> tensors;  // once they have been computed
  Pause pause;                     // until then
};

// What one download brings: some tokenizers, or one whole model.
struct ModelSet {
  Words models;
  Use use = Use::kTokenizer;
  bool operator==(const ModelSet&) const = default;
};

inline ModelSet quick_model() { return {{kQuickModel}, Use::kGeneration}; }
inline bool has_quick_alternative(const ModelSet& wanted) {
  return wanted.use == Use::kGeneration && wanted.models.size() == 1 && wanted != quick_model();
}

// The state of the model store, as the learner is shown it.
struct StoreState {
  struct Kept {
    std::string model;
    double bytes = 0;
  };
  struct QuickOffer {
    std::string source;
    double bytes = 0;
  };
  enum Stage { kIdle, kLocating, kOffered, kDownloading };

  std::vector<Kept> kept;
  // The download that the fields below describe.
  ModelSet wanted;
  Stage stage = kIdle;
  std::string source;    // a host's name; empty for the site that the page is on
  double bytes = 0;      // 0 while the source has not been asked about a model that is not listed
  double resumable = 0;  // the part of those bytes that an earlier download left
  double done = 0;
  double memory = 0;     // what a model that is not listed will need, once its config and tokenizer have been checked
  bool stalled = false;  // nothing is coming from the source, and the download is still trying
  bool site_closed = false;  // the page is in a sandbox, and may not read its own site's files
  // Where `quick_model` would come from. It is looked for together with any download that has it as an alternative.
  std::optional<QuickOffer> quick;

  // Why the last download failed. It stays until the learner next downloads, opens or deletes something.
  std::optional<Message> problem;
  ModelSet failed;      // the download that failed
  std::string loading;  // the model whose weights are being read into memory

  int revision = 0;  // counts every change
  int arrivals = 0;  // counts the times that a model has been added or deleted
};

enum class StoreCommand {
  kLocate,    // finds the source, without a request to any other origin
  kMeasure,   // asks that source for the size
  kDownload,  // what has been located, or its quick alternative
  kCancel,    // a download, or else the loading of a model
  kOpen,      // the learner's own files
  kDelete,
};

class ModelHost {
 public:
  virtual ~ModelHost() = default;

  virtual Presence presence(const std::string& model, Use use) = 0;
  // Does one step of the work on this request, and abandons any other request. Throws a Refusal if it fails.
  virtual Reply poll(const Request& request) = 0;
  // Stops any computing that goes on in another thread.
  virtual void pause() {}
  // A host that cannot download need not override these two.
  virtual void run(StoreCommand /*command*/, const ModelSet& /*wanted*/) {}
  virtual const StoreState& store() { return store_; }

 protected:
  StoreState store_;
};

}  // namespace dikkat
