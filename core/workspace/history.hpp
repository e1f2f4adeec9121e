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
  // The step that an edit under `gesture` would follow: the one before the current if the two would merge.
  const Params& base_for(unsigned gesture) const { return steps_[position_ - (merges(gesture) ? 1 : 0)]; }
  // Changes the current step without making a new one.
  void amend(Params params) { steps_[position_] = std::move(params); }

  bool can_undo() const { return position_ > 0; }
  bool can_redo() const { return position_ + 1 < steps_.size(); }
  void undo();
  void redo();

 private:
  bool merges(unsigned gesture) const { return gesture != 0 && gesture == gesture_; }

  std::deque<Params> steps_;
  std::size_t position_ = 0;
  unsigned gesture_ = 0;
};

}  // namespace dikkat
