// A lab's guide: steps that set a scene and say something about it. docs/teachers.md gives the format.
#pragma once

#include "format/scene.hpp"
#include "scene/trace.hpp"

namespace dikkat {

struct Check {
  std::string left;
  std::string comparison;
  std::string right;
};

struct GuideStep {
  std::string id;
  // A teacher's step has its own words. Ours are messages: guide.<id>.title, .text and .hint.
  std::optional<Facts> words;
  std::optional<Params> params;  // without them, the step leaves the scene alone
  // Paths for `locate`: what is ringed, what the step asks the learner to change, and what to watch.
  Words point;
  Words cause;
  Words effect;
  Words beside;               // other controls and figures that it speaks of
  std::vector<Check> checks;  // an exercise is solved when all of them hold
  std::optional<Params> solution;
  // What the learner may change with the step's words staying true. Without the list, anything.
  std::optional<Words> free;
  Facts places;  // names for the indices that differ between the languages' examples

  bool is_exercise() const { return !checks.empty(); }
  // Whether the scene is still the one that the step speaks of.
  bool fits(const Params& scene) const;
  // Whether the learner may change this parameter without leaving the step.
  bool frees(const Parameter& parameter) const;
  bool is_solved_by(const Trace& trace, const Params& shown) const;
  // The first side of a check that is nothing in this scene, as a mistyped name is. Empty if there is none.
  std::string unknown_name(const Trace& trace, const Params& shown) const;
  // "title", "text" or "hint", with its numbers taken from the trace. Without one, they read as "…".
  std::string say(const std::string& part, const Messages& text, const Trace* trace, const Params& shown) const;
};

// The scene, with the parameters of its step if it gives none of its own.
Scene with_step_params(Scene scene);

// The teacher's guide if `own_json` has one, else the lab's, on the example of the language `example`.
// Throws a Refusal that names a bad step.
std::vector<GuideStep> read_guide(const Lab& lab, std::string_view own_json = {}, std::string_view example = {});

}  // namespace dikkat
