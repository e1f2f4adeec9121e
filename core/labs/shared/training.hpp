// What the labs that run step by step share.
#pragma once

#include "scene/lab.hpp"
#include "scene/trace.hpp"

namespace dikkat {

// `steps`, with a timeline of `length` steps and Play.
Parameter training_steps(int fallback, int length, double steps_per_second);
Parameter learning_rate(double fallback, double slider_low, double slider_high);

// The state kept in the memo, taken back to its start if it is already past `steps`. It counts its own `step`.
template <class Make, class... Inputs>
auto& resume_training(Memo& memo, const std::string& slot, const Params& params, Make make, const Inputs&... inputs) {
  auto& state = memo.keep(slot, params, make, inputs...);
  if (state.step > params.integer("steps")) state = make(memo.params_for(slot), inputs...);
  return state;
}

// Numbers noted as the steps go by. It thins itself evenly, so that it stays short however long the run.
class Curve {
 public:
  // Steps come in order; the latest is always kept.
  void note(int step, std::vector<float> values);

  // Adds `name`, with a row for each of the values and a column for each step kept, and `<name>_steps`.
  Tensor& add_to(Trace& trace, const std::string& name, Axis rows = {.name = ""}) const;

 private:
  std::vector<std::pair<int, std::vector<float>>> points_;
  int stride_ = 1;
};

// Past this size a weight has run away: no lab's problem needs one so large.
inline constexpr float kRunawayWeight = 1000;
struct Divergence {
  int step = 0;
  float largest_weight = 0;
};

// Only if there was one.
void notice_divergence(Trace& trace, const std::optional<Divergence>& divergence, Facts more = {});

}  // namespace dikkat
