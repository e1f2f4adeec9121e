// What a shell provides for published models: where they are, how they are got, and an engine to run them.
#pragma once

#include <optional>

#include "base/message.hpp"
#include "library/question.hpp"
#include "text/data_file.hpp"

namespace dikkat {

enum class Presence { kUnknown, kAbsent, kPresent };

struct Reply {
  SharedFile answer;  // null while it is being worked out
  float progress = 0;
  bool elsewhere = false;  // the work goes on without being polled
};

// Some tokenizers, or one whole model.
struct Order {
  Words models;
  Use use = Use::kTokens;
  bool operator==(const Order&) const = default;
};

// All that the learner is told about getting and keeping models.
struct Shelf {
  struct Kept {
    std::string model;
    double bytes = 0;
  };
  enum Stage { kIdle, kLooking, kOffered, kComing };

  std::vector<Kept> kept;
  // The order that the rest is about.
  Order order;
  Stage stage = kIdle;
  std::string source;  // a host's name; empty for the site that the page is on
  double bytes = 0;    // 0 while the source has not been asked about a model that is not listed
  double had = 0;      // the part of those bytes that an earlier download left
  double done = 0;
  bool stalled = false;      // nothing is coming from the source, and the download is still trying
  bool site_closed = false;  // the page is in a sandbox, and may not read its own site's files

  // It stays until the learner's next errand, whatever is looked at meanwhile.
  std::optional<Message> problem;
  Order failed;         // the order that the problem is about
  std::string loading;  // the model whose weights are being read into memory

  int revision = 0;  // counts every change
  int arrivals = 0;  // counts the changes to what is present
};

enum class Errand {
  kLook,     // finds the source, and asks nothing of another origin
  kMeasure,  // asks that source for the size
  kDownload,
  kCancel,  // a download, or else the loading of a model
  kOpen,    // the learner's own files
  kDelete,
};

class ModelHost {
 public:
  virtual ~ModelHost() = default;

  virtual Presence presence(const std::string& model, Use use) = 0;
  // Takes the question a step on, and drops any other. Throws a Refusal.
  virtual Reply poll(const Question& question) = 0;
  // Stops the work that goes on without being polled.
  virtual void rest() {}
  // A host that cannot download leaves these alone.
  virtual void run(Errand /*errand*/, const Order& /*order*/) {}
  virtual const Shelf& shelf() { return shelf_; }

 protected:
  Shelf shelf_;
};

}  // namespace dikkat
