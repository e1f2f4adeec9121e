#pragma once

#include "workspace/workspace.hpp"

namespace dikkat {

// The top of a parameter's control in the present scene.
double top_of(const Workspace& workspace, const Parameter& parameter);

// Play raises a parameter at its own rate until it reaches its top, as one undo step.
// It stops by itself when anything else sets that parameter or replaces the scene.
class Playback {
 public:
  explicit Playback(Workspace& workspace) : workspace_(workspace) {}

  void play(const std::string& name);
  void pause() { name_.clear(); }
  void tick(double seconds);
  // The parameter's name; empty while nothing plays.
  std::string playing() const;

  // With this, Play goes straight to the end.
  bool reduced_motion = false;

 private:
  Workspace& workspace_;
  std::string name_;
  double value_ = 0;  // as it was last set from here
  int scene_ = 0;     // the workspace's count of replacements
  double steps_owed_ = 0;
};

}  // namespace dikkat
