#include "workspace/playback.hpp"

#include <algorithm>
#include <cmath>

namespace dikkat {

double top_of(const Workspace& workspace, const Parameter& parameter) {
  if (parameter.ceiling) return parameter.ceiling(workspace.params());
  if (parameter.has_ceiling()) {
    const Tensor* tensor = workspace.trace() != nullptr ? workspace.trace()->find(parameter.ceiling_rows) : nullptr;
    return tensor != nullptr ? tensor->rows() : parameter.low;
  }
  if (parameter.slider.high == 0) return parameter.high;
  if (parameter.play_rate == 0) return parameter.slider.high;
  // A timeline grows by its own length whenever the learner goes past its end.
  const double lengths = std::max(1.0, std::ceil(workspace.params().number(parameter.name) / parameter.slider.high));
  return std::min(parameter.high, lengths * parameter.slider.high);
}

std::string Playback::playing() const {
  const bool goes_on =
      !name_.empty() && workspace_.replacements() == scene_ && workspace_.params().number(name_) == value_;
  return goes_on && !workspace_.scheduler().failure() ? name_ : "";
}

void Playback::play(const std::string& name) {
  const Parameter& parameter = workspace_.params().parameter(name);
  const double now = workspace_.params().number(name);
  const double end = parameter.has_ceiling() ? top_of(workspace_, parameter) : parameter.high;
  const double first = now >= end ? parameter.low + 1 : now + 1;
  workspace_.set(name, first);
  if (reduced_motion) {
    workspace_.amend(name, std::max(top_of(workspace_, parameter), first));
    return;
  }
  name_ = name;
  value_ = first;
  scene_ = workspace_.replacements();
  steps_owed_ = 0;
}

void Playback::tick(double seconds) {
  name_ = playing();
  if (name_.empty()) return;
  const Parameter& parameter = workspace_.params().parameter(name_);
  const double top = top_of(workspace_, parameter);
  if (value_ >= top || (workspace_.up_to_date() && workspace_.trace()->lacking)) {
    pause();
    return;
  }
  // A slow machine plays slower instead of falling ever further behind.
  steps_owed_ = std::min(steps_owed_ + seconds * parameter.play_rate, 1 + parameter.play_rate / 20);
  if (steps_owed_ < 1 || !workspace_.up_to_date()) return;
  const double steps = std::floor(steps_owed_);
  steps_owed_ -= steps;
  value_ = std::min(value_ + steps, top);
  // A joint limit ends the timeline early.
  if (refusal_from([&] { workspace_.amend(name_, value_); })) pause();
}

}  // namespace dikkat
