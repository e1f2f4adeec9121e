#pragma once

#include <deque>

#include "scene/params.hpp"

namespace dikkat {

// The undo and redo steps of one lab.
class History {
 public:
  explicit History(Params start) { steps_.push_back(std::move(start)); }

  const Params& current() const { return steps_[position_]; }
  // Edits in a row under the same gesture, other than 0, merge into one step. True if this began a new step.
  bool record(Params params, unsigned gesture);
  // Lets `gesture` merge into the latest step.
  void continue_as(unsigned gesture) { gesture_ = gesture; }

  bool can_undo() const { return position_ > 0; }
  bool can_redo() const { return position_ + 1 < steps_.size(); }
  void undo();
  void redo();

 private:
  std::deque<Params> steps_;
  std::size_t position_ = 0;
  unsigned gesture_ = 0;
};

}  // namespace dikkat
