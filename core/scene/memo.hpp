#pragma once

#include <map>
#include <memory>
#include <optional>

#include "scene/params.hpp"
#include "scene/task.hpp"

namespace dikkat {

class Trace;

// What a lab keeps between runs, so that an edit recomputes only what depends on it. It must never change a result.
class Memo {
 public:
  // The object kept under `slot`, made anew by `make` whenever one of the parameters in `depends_on` has changed.
  template <class Make>
  auto& keep(const std::string& slot, const Params& params, const Words& depends_on, Make make) {
    return filled(find(slot, params, depends_on), make);
  }

  // The same for what follows from the numbers of `inputs` alone, none of which may be written to afterwards.
  template <class Make>
  auto& derive(const std::string& slot, std::initializer_list<Matrix> inputs, Make make) {
    return filled(find(slot, inputs), make);
  }

 private:
  struct Entry {
    std::optional<Params> made_with;
    std::vector<Matrix> made_from;
    std::shared_ptr<void> object;
  };

  template <class Make>
  static auto& filled(std::shared_ptr<void>& kept, Make make) {
    using Kept = decltype(make());
    if (!kept) kept = std::make_shared<Kept>(make());
    return *static_cast<Kept*>(kept.get());
  }

  std::shared_ptr<void>& find(const std::string& slot, const Params& params, const Words& depends_on);
  std::shared_ptr<void>& find(const std::string& slot, std::initializer_list<Matrix> inputs);

  std::map<std::string, Entry> entries_;
};

// Adds to `trace` all that `compute` puts in an empty one. It is run only if one of `depends_on` has changed.
Task add_kept_part(Trace& trace, Memo& memo, std::string slot, Words depends_on, std::function<Task(Trace&)> compute);

}  // namespace dikkat
