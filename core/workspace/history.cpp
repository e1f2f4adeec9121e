#include "workspace/history.hpp"

namespace dikkat {
namespace {

constexpr std::size_t kMostSteps = 100;

}  // namespace

bool History::record(Params params, unsigned gesture) {
  const bool merged = merges(gesture);
  gesture_ = gesture;
  while (steps_.size() > position_ + (merged ? 0 : 1)) steps_.pop_back();
  steps_.push_back(std::move(params));
  if (steps_.size() > kMostSteps + 1) steps_.pop_front();
  position_ = steps_.size() - 1;
  return !merged;
}

void History::undo() {
  gesture_ = 0;
  if (can_undo()) --position_;
}

void History::redo() {
  gesture_ = 0;
  if (can_redo()) ++position_;
}

}  // namespace dikkat
