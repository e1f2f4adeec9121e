#include "workspace/session/progress.hpp"

#include <algorithm>

namespace dikkat {

bool Progress::is_finished(const GuideStep& step) const {
  return step.homework && (is_solved(step) || (step.has_one_try() && attempt_at(step) != nullptr));
}

void Progress::mark_solved(const std::string& id) {
  if (solved_.insert(id).second) ++other_changes_;
}

const Attempt* Progress::attempt_at(const GuideStep& step) const {
  const auto found = attempts_.find(step.exercise);
  return found == attempts_.end() ? nullptr : &found->second;
}

int Progress::count_tried(const Guide& guide) const {
  return static_cast<int>(std::ranges::count_if(
      guide, [&](const GuideStep& step) { return step.homework && attempt_at(step) != nullptr; }));
}

bool Progress::set_attempt(const std::string& id, Attempt attempt) {
  const auto kept = attempts_.find(id);
  if (kept != attempts_.end() && kept->second == attempt) return false;
  attempts_[id] = std::move(attempt);
  ++attempts_revision_;
  return true;
}

void Progress::forget(const std::string& id) {
  attempts_.erase(id);
  solved_.erase(id);
  ++other_changes_;
}

}  // namespace dikkat
