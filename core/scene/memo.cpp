#include "scene/memo.hpp"

#include <stdexcept>

#include "scene/lab.hpp"

namespace dikkat {

const Lab& Memo::no_lab() {
  static const Lab lab;
  return lab;
}

Memo::Entry& Memo::find(const std::string& slot, const char* type, const Params& params) {
  Entry& entry = entries_[slot];
  if (entry.type != nullptr && entry.type != type) throw std::logic_error("two computations are kept as " + slot);
  entry.type = type;
  if (entry.held && !entry.params->catch_up_with(params)) entry.held = nullptr;
  return entry;
}

const Params& Memo::start_anew(Entry& entry, const std::string& slot, const Params& params) const {
  if (run_ != 0 && entry.run == run_) throw std::logic_error("two results of one run are kept as " + slot);
  entry.params = params.watched();
  return *entry.params;
}

}  // namespace dikkat
