// A lab's guide: steps that set a scene and say something about it. docs/guides.md gives the format.
#pragma once

#include "format/scene.hpp"
#include "scene/trace.hpp"
#include "text/rich_text.hpp"

namespace dikkat {

struct Check {
  std::string left;
  std::string comparison;
  std::string right;
};

// What makes a teacher's guide a homework.
struct Homework {
  std::string id;
  std::string title;
  RichText text;
  bool personal = false;  // each student has seeds of their own
  bool once = false;      // a question can be answered only once
  std::string student;    // the name that its seeds and its exercises' ids were made from
};

// An exercise that is answered: by the number of a choice, or by a number that is typed.
struct Quiz {
  int choices = 0;
  int right = 0;  // counted from 1
  // Each of these is a number, or names a value.
  std::string answer;
  Words mistakes;
  double within = 0.01;
};

struct Verdict {
  bool right = false;
  std::string reason;  // a part of the step's words, such as "because.1"; or "right", "wrong", "high" or "low"
};

struct GuideStep {
  std::string id;
  const Lab* lab = nullptr;
  // What `step=N` opens it by. 0 for a step that came after its lab was released, which only its id opens.
  int number = 0;
  // How progress knows it: "<lab>/<id>". Teachers' guides share ids, so theirs end in "@<a CRC>".
  std::string exercise;
  std::shared_ptr<const Homework> homework;
  // A teacher's step has its own words. Ours are in the lab's lesson.<language>.json.
  std::optional<MessageTable> words;
  bool rich = true;
  std::optional<Params> params;  // without them, the step leaves the scene alone
  // Paths for `locate`: what is ringed, what the step asks the learner to change, and what to watch.
  Words point;
  Words cause;
  Words effect;
  Words beside;               // other controls and figures that it speaks of
  Words without;              // figures that would give its answer away, and so stay off the stage
  std::vector<Check> checks;  // an exercise is solved when all of them hold
  std::optional<Params> solution;
  std::optional<Quiz> question;
  // What the learner may change with the step's words staying true. Without the list, anything.
  std::optional<Words> free;
  Facts places;  // names for the indices that differ between the languages' examples
  // What "As code" shows: functions of core/plain, and the starts of lines of the lab's script.
  Words plain;
  Words torch;
  Words papers;  // each as [title](address)

  bool is_exercise() const { return !checks.empty() || question; }
  // Whether the scene is still the one that the step speaks of.
  bool fits(const Params& scene) const;
  // Whether the learner may change this parameter without leaving the step.
  bool frees(const Parameter& parameter) const;
  bool checks_hold(const Trace& trace, const Params& shown) const;
  bool is_solved_by(const Trace& trace, const Params& shown) const;
  // A choice needs no trace. Throws a Refusal if `answer` is no answer at all, or the question has none.
  Verdict judge(const std::string& answer, const Trace* trace, const Params& shown) const;
  // The first name in a check or an answer that is nothing in this scene, as a mistyped one is. Empty if there is none.
  std::string unknown_name(const Trace& trace, const Params& shown) const;

  // A part, such as "text" or "choices.0", as it is written. Empty if the step has none.
  std::string_view source(const std::string& part, const std::string& language) const;
  // With its numbers taken from the trace. Without one, they read as "…".
  RichText speak(const std::string& part, const Messages& text, const Trace* trace, const Params& shown) const;
  std::string say(const std::string& part, const Messages& text, const Trace* trace, const Params& shown) const {
    return without_styles(speak(part, text, trace, shown));
  }
};

// The teacher's guide if `own_json` has one, else the lab's, on the example of the language `example`.
// Throws a Refusal that names a bad step.
std::vector<GuideStep> read_guide(const Lab& lab, std::string_view own_json = {}, std::string_view example = {},
                                  std::string_view student = {});

// Which step a view's `step` means, counted from 1; 0 for none. Throws a Refusal for an id that no step has.
int position_in(const std::vector<GuideStep>& guide, const Value& step);
// The other way: what a link says for the step at this position.
Value address_in(const std::vector<GuideStep>& guide, int position);
// The link that opens one of our own steps, by its id.
std::string link_to(const GuideStep& step);

// The scene, with the parameters of its step if it gives none of its own.
Scene with_step_params(Scene scene, std::string_view student = {});

// So that "Ada  Lee" and "ada lee" are one student.
std::string student_key(std::string_view student);

}  // namespace dikkat
