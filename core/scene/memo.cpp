#include "scene/memo.hpp"

#include <algorithm>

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

}  // namespace dikkat
