#pragma once

#include "workspace/workspace.hpp"

namespace dikkat {

// The GPT that the map shows. It opens on a recorded text, and runs the learner's own if the model is on the device.
class MapGpt {
 public:
  MapGpt();

  Workspace& workspace() { return workspace_; }
  const Workspace& workspace() const { return workspace_; }

  // Null until there is one, and while the text needs a model that is not here.
  const Trace* trace() const;
  // Why there is none, if it will not come by itself.
  std::optional<Message> obstacle() const;
  // The prompt and what has been written after it.
  std::string written() const;
  bool at_end() const;
  void next_word();
  // Back to the recorded text.
  void start_over();
  // The learner's own, which goes with them into the lab.
  std::optional<std::string> own_prompt() const;

 private:
  Workspace workspace_;
};

}  // namespace dikkat
