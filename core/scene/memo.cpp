#include "scene/memo.hpp"

#include <algorithm>

#include "scene/trace.hpp"

namespace dikkat {

std::shared_ptr<void>& Memo::find(const std::string& slot, const Params& params, const Words& depends_on) {
  Entry& entry = entries_[slot];
  const auto unchanged = [&](const std::string& name) {
    return entry.made_with && params.same(*entry.made_with, name);
  };
  if (!std::ranges::all_of(depends_on, unchanged)) entry.object = nullptr;
  entry.made_with = params;
  return entry.object;
}

std::shared_ptr<void>& Memo::find(const std::string& slot, std::initializer_list<Matrix> inputs) {
  Entry& entry = entries_[slot];
  if (!std::ranges::equal(entry.made_from, inputs)) entry.object = nullptr;
  entry.made_from = inputs;
  return entry.object;
}

Task add_kept_part(Trace& trace, Memo& memo, std::string slot, Words depends_on, std::function<Task(Trace&)> compute) {
  auto& kept = memo.keep(slot, trace.params(), depends_on, [] { return std::optional<Trace>(); });
  if (!kept) {
    Trace part(trace.params());
    for (Task task = compute(part); task.resume();) co_yield task.progress();
    kept.emplace(std::move(part));
  }
  trace.include(*kept);
}

}  // namespace dikkat
