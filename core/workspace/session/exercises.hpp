// Checks the exercise of the current step, and records the result in the learner's progress.
#pragma once

#include "workspace/session/lesson.hpp"

namespace dikkat {

class Exercises {
 public:
  Exercises(const Workspace& workspace, Lesson& lesson, Progress& progress)
      : workspace_(workspace), lesson_(lesson), progress_(progress) {}

  // For an exercise that is solved by changing the scene. It does nothing until a drag has ended and the trace is
  // up to date, so it may be called in every frame.
  void check();
  // The next `check` then counts its scene as a new attempt.
  void forget_last_check() { last_checked_.reset(); }
  // A graded page must give no mark for the scene that it opens on.
  void exclude_scene(Params scene) { excluded_ = std::move(scene); }

  // For an exercise that asks a question. Throws a Refusal, which counts as no try, if `typed` is no answer at all.
  void answer(const std::string& typed);
  bool may_answer() const;

  // Also for an attempt that comes from storage, another tab or a file.
  void record(const std::string& id, Attempt attempt);

 private:
  void follow_scene(const GuideStep& step);
  void record_try(const GuideStep& step, const std::string& answer, const std::string& reason);

  const Workspace& workspace_;
  Lesson& lesson_;
  Progress& progress_;
  std::optional<Params> excluded_;
  std::optional<std::pair<std::string, Params>> last_checked_;  // the exercise and its scene
};

}  // namespace dikkat
