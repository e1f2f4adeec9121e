// A lab's guide: steps that set a scene and say something about it. docs/guides.md gives the format.
#pragma once

#include "format/scene.hpp"
#include "scene/trace.hpp"
#include "text/rich_text.hpp"

namespace dikkat {

// The path for beginners, which goes through several labs.
inline constexpr std::string_view kFirstHour = "first-hour";

struct Check {
  std::string left;
  std::string comparison;
  std::string right;
};

// The settings of a teacher's guide that is a homework.
struct Homework {
  std::string id;
  std::string title;
  RichText text;
  bool personal = false;  // each student has seeds of their own
  bool once = false;      // a question can be answered only once
  bool withheld = false;  // it is a hand-out without its answers, to be marked later
  std::string student;    // the name that its seeds and its exercises' ids were made from
};

// What a step asks for. kScene is a scene that meets its checks.
enum class Asks { kNothing, kScene, kChoice, kNumber, kText };

struct StepPicture {
  std::string id;  // a checksum of `address`
  std::string description;
  std::shared_ptr<const std::string> address;  // a data: address of a PNG, JPEG or WebP file
};

// An exercise that is answered: by the number of a choice, or by a number or a text that is typed.
struct Quiz {
  int choices = 0;
  int right = 0;  // counted from 1
  // Each of these is a number, or a reference to a value: reference.hpp.
  std::string answer;
  Words mistakes;  // likely wrong answers, each with feedback of its own
  double within = 0.01;
};

struct Verdict {
  bool right = false;
  std::string reason;  // a part of the step's words, such as "because.1"; or "right", "wrong", "high", "low" or "saved"
};

struct GuideStep {
  std::string id;
  const Lab* lab = nullptr;
  std::string lesson;   // a built-in step's: its lab's id, or kFirstHour
  std::string example;  // and the language of the example that it was read for
  int number = 0;       // its position in the guide, counted from 1
  // Its key in Progress: "<lesson>/<id>". Two teachers may use the same id, so a teacher's ends in "@<a CRC>".
  std::string exercise;
  std::shared_ptr<const Homework> homework;
  // The texts of a teacher's step. Those of a built-in step are in `lesson_table`.
  std::optional<MessageTable> words;
  bool rich = true;              // whether its texts may have marks, such as **bold**
  std::optional<Params> params;  // without them, the step leaves the scene alone
  // Paths for `locate`: what gets a ring around it, what the step asks the learner to change, and what to watch.
  Words point;
  Words cause;
  Words effect;
  Words beside;   // other controls and figures that it speaks of
  Words without;  // figures that would give its answer away, and so stay off the stage
  std::optional<StepPicture> picture;
  Asks asks = Asks::kNothing;
  double points = 1;
  std::vector<Check> checks;  // an exercise is solved when all of them hold
  std::optional<Params> solution;
  std::optional<Quiz> question;
  // The parameters that the learner may change without making the step's text untrue. Without the list, all of them.
  std::optional<Words> free;
  Facts index_names;  // names for the indices that differ between the languages' examples
  // What "As code" shows: functions of core/plain, and the starts of lines of the lab's script.
  Words plain;
  Words torch;
  Words papers;  // each as [title](address)
  Words door;    // a lab, and the id of the step of its lesson that goes further into this one

  bool is_exercise() const { return asks != Asks::kNothing; }
  // Whether the student's answer is only recorded, and they are not told if it is right.
  bool is_marked_later() const { return asks == Asks::kText || (is_exercise() && homework && homework->withheld); }
  bool has_one_try() const { return question && homework && homework->once && !is_marked_later(); }
  // Whether the scene differs from the step's own only in parameters that may be changed.
  bool fits(const Params& scene) const;
  // Whether the learner may change this parameter without leaving the step.
  bool frees(const Parameter& parameter) const;
  bool checks_hold(const Trace& trace, const Params& shown) const;
  bool is_solved_by(const Trace& trace, const Params& shown) const;
  // Only a number that is marked at once needs a trace. Throws a Refusal if `answer` is no answer at all, or the
  // question has none.
  Verdict judge(const std::string& answer, const Trace* trace, const Params& shown) const;
  // The first reference in a check or an answer that this scene has no value for, such as a typo. Empty if none.
  std::string unknown_name(const Trace& trace, const Params& shown) const;

  // "idf.rare" becomes "idf.6", by `index_names`.
  std::string with_indices(const std::string& reference) const;

  // A part, such as "text" or "choices.0", as it is written. Empty if the step has none.
  std::string_view source(const std::string& part, const std::string& language) const;
  // The same with its references filled in from the trace. Without one, they read as "…".
  RichText rich_text(const std::string& part, const Messages& text, const Trace* trace, const Params& shown) const;
  std::string say(const std::string& part, const Messages& text, const Trace* trace, const Params& shown) const {
    return without_styles(rich_text(part, text, trace, shown));
  }
};

using Guide = std::vector<GuideStep>;

// The lab's own lesson, on the example of the language `example`. Each is read once.
const Guide& built_in_guide(const Lab& lab, std::string_view example = {});
const Guide& first_hour_guide(std::string_view example);
// The resource that holds a built-in lesson's steps.
std::string guide_path(std::string_view lesson);
// The teacher's guide if `own_json` has one, else the lab's. Throws a Refusal that names a bad step.
Guide read_guide(const Lab& lab, std::string_view own_json = {}, std::string_view example = {},
                 std::string_view student = {});

// The same, or the first hour if the scene is in that.
Guide guide_in(const Scene& scene, std::string_view student = {});
// The built-in step that a view's `way_back` names, as "LESSON/EXAMPLE/ID". Throws a Refusal if there is none.
const GuideStep& step_at(const std::string& way_back);
inline std::string way_back_to(const GuideStep& step) { return step.lesson + "/" + step.example + "/" + step.id; }

// Throws a Refusal unless the parameters, the view and any guide of its own can all be used.
void check_scene(const Scene& scene);

// The GuideStep::exercise of each step that is one.
Words exercises_in(const Guide& guide);
// The same of a scene's guide. None if the scene hides it.
Words exercises_of(const Scene& scene, std::string_view student = {});

// Which step a view's `step` means, counted from 1; 0 for none. Throws a Refusal for an id that no step has.
int position_in(const Guide& guide, const Value& step);
// The other way: what a link says for the step at this position. That is its id, or in a teacher's guide its number.
Value address_in(const Guide& guide, int position);
// The link that opens a built-in step, by its id.
std::string link_to(const GuideStep& step);
// The link that holds these parameters and no view.
inline std::string link_to(const Params& params) { return scene_to_link({params, Params(view_settings())}); }

// The scene, with the parameters of its step if it gives none of its own.
Scene with_step_params(Scene scene, std::string_view student = {});

// So that "Ada  Lee" and "ada lee" are one student.
std::string student_key(std::string_view student);

// As a learner writes it: 0.25, 0,25, 25%, %25 or 1/4. Throws a Refusal for anything else.
double typed_number(std::string typed);

}  // namespace dikkat
