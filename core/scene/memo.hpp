#pragma once

#include <map>
#include <memory>
#include <optional>

#include "scene/params.hpp"

namespace dikkat {

// What a lab keeps between runs so that an edit recomputes less: random draws, or a model part way through training.
// It must never change a result.
class Memo {
 public:
  // The object kept under `slot`, made anew by `make` whenever one of the parameters in `depends_on` has changed.
  template <class Make>
  auto& keep(const std::string& slot, const Params& params, const Words& depends_on, Make make) {
    using Kept = decltype(make());
    std::shared_ptr<void>& kept = find(slot, params, depends_on);
    if (!kept) kept = std::make_shared<Kept>(make());
    return *static_cast<Kept*>(kept.get());
  }

 private:
  struct Entry {
    std::optional<Params> made_with;
    std::shared_ptr<void> object;
  };

  std::shared_ptr<void>& find(const std::string& slot, const Params& params, const Words& depends_on);

  std::map<std::string, Entry> entries_;
};

}  // namespace dikkat
