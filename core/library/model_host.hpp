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
  double done = 0;
  std::optional<Message> problem;

  int revision = 0;  // counts every change
  int arrivals = 0;  // counts the changes to what is present
};

enum class Errand {
  kLook,     // finds the source, and asks nothing of another origin
  kMeasure,  // asks that source for the size
  kDownload,
  kCancel,
  kOpen,  // the learner's own files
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
