#include "workspace/scheduler.hpp"

#include <algorithm>

#include "library/model_library.hpp"
#include "resources.hpp"

namespace dikkat {
namespace {

int arrivals_for(const Lab& lab) { return lab.uses_models ? model_library().arrivals() : 0; }

}  // namespace

bool Scheduler::has_trace_of(const Params& wanted) const {
  return trace_ && trace_->params().computes_same_as(wanted) && traced_at_ == arrivals_for(wanted.lab());
}

bool Scheduler::can_start(const Params& params) {
  return !params.lab().needs_recordings(params) || has_pack(params.lab().id);
}

// Stale work that is nearly done is finished first, or a steady drag in a large scene would never show a result.
bool Scheduler::should_restart(const Params& wanted, bool dragging) const {
  const Params* running = runner_.working_on();
  if (running == nullptr || &running->lab() != &wanted.lab() || started_at_ != arrivals_for(wanted.lab())) return true;
  if (running->computes_same_as(wanted)) return false;
  const double done = runner_.progress();
  return !dragging || runner_.time_spent() * (1 - done) > Milliseconds(300) * std::max(done, 0.1);
}

bool Scheduler::work(const Params& wanted, Milliseconds budget, bool dragging) {
  if (has_trace_of(wanted) && wanted.lab().uses_models) model_library().work_on_wishes();
  if (has_trace_of(wanted) || paused_ || !can_start(wanted)) return false;
  std::shared_ptr<const Trace> finished;
  try {
    if (should_restart(wanted, dragging)) {
      started_at_ = arrivals_for(wanted.lab());
      runner_.start(wanted);
    }
    finished = runner_.advance(budget);
  } catch (const std::bad_alloc&) {
    runner_.clear();
    fail({wanted.lab().id, "memory"});
  } catch (const std::exception& error) {
    runner_.clear();
    fail({wanted.lab().id, "failed", {{"detail", error.what()}}});
  }
  if (!finished) return false;
  trace_ = std::move(finished);
  traced_at_ = started_at_;
  ++trace_revision_;
  return true;
}

void Scheduler::fail(Refusal why) {
  failure_.emplace(std::move(why));
  pause(true);
}

void Scheduler::throw_failure() const {
  if (failure_) throw Refusal(*failure_);
}

void Scheduler::drop_trace() {
  trace_ = nullptr;
  ++trace_revision_;
}

void Scheduler::pause(bool paused) {
  ++pauses_;
  paused_ = paused;
  paused ? model_library().rest() : failure_.reset();
}

}  // namespace dikkat
