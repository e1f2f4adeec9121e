// Everything that a learner has open: each lab's parameters, their history, and the trace of the current lab.
#pragma once

#include "format/scene.hpp"
#include "workspace/guide.hpp"
#include "workspace/history.hpp"
#include "workspace/scheduler.hpp"

namespace dikkat {

// Throws a Refusal unless the parameters, the view and any guide of its own can all be used.
void check_scene(const Scene& scene);

// Their ids. None if the scene hides its guide.
Words exercises_of(const Scene& scene, std::string_view student = {});

// The latest try at an exercise, or the one that solved it.
struct Attempt {
  std::string answer;
  std::string scene;   // as a link
  std::string reason;  // a Verdict's
  std::string asked;   // in a homework, the JSON of the AskedQuestion that this answers

  bool operator==(const Attempt&) const = default;
};

// The names that each student gave before correcting them, by the student_key of the corrected one.
using FormerNames = std::map<std::string, Words>;

class Workspace {
 public:
  Workspace();

  const Params& params() const { return history().current(); }
  const Params& params_of(const Lab& of) const;
  const Lab& lab() const { return params().lab(); }
  const Params& view() const { return desks_[current_].view; }
  Scene scene() const { return scene_of(desk()); }
  // The scene that was last loaded into this lab: a teacher's, or the lab's defaults.
  const Scene& start() const { return desk().start; }
  // A JSON list with all that each lab holds but its undo steps, and the way to put one entry back.
  std::string session() const;
  void restore(std::string_view lab_session);
  // Puts an imported file back into a restored scene, as no step of Undo.
  void restore_file(const Lab& of, const std::string& parameter, SharedFile file);
  // Counts every change to the scene or the trace.
  int revision() const;

  // The last finished trace of the current lab. Null until there is one.
  const Trace* trace() const { return scheduler_.trace().get(); }
  // The trace before the latest edit, to show what that edit moved.
  const Trace* trace_before_edit() const { return before_edit_.get(); }
  int trace_revision() const { return scheduler_.trace_revision(); }

  // Each edit either takes effect or throws a Refusal and changes nothing.
  void load(const Scene& scene);
  void replace(Params params);
  void set(const std::string& name, const Value& value);
  void type(const std::string& name, const std::string& text);
  void set_all(const std::vector<std::pair<std::string, Value>>& values);
  void set_cell(const Cell& cell, float value) { set_block(cell, Matrix{{value}}); }
  // Writes `block` over an input, from `corner` on. It must fit.
  void set_block(const Cell& corner, const Matrix& block);
  void type_cell(const Cell& cell, const std::string& text);
  void revert(const std::string& name);
  // To the scene of the guide's step, or else to the one that was loaded.
  void reset();
  void set_view(const std::string& name, Value value);
  void open(const Lab& lab);
  // Opens it on the example for this language, unless the learner or a teacher has already set something there.
  void enter(const Lab& lab, std::string_view language);

  // Edits made under one gesture, such as a drag, are one undo step. 0 ends the gesture, and only then is an
  // exercise checked. Typing has no such end, so there it is checked at each key.
  void set_gesture(unsigned gesture, bool typing = false) {
    gesture_ = gesture;
    is_dragging_ = gesture != 0 && !typing;
  }
  bool can_undo() const { return history().can_undo(); }
  bool can_redo() const { return history().can_redo(); }
  void undo();
  void redo();

  // Sets a parameter within the current undo step.
  void amend(const std::string& name, const Value& value);
  // Counts the times that the scene was replaced whole: by a link, a step, Undo or another lab.
  int replacements() const { return replacements_; }

  // Steps count from 1, and 0 is outside the guide. A step opens as the learner left it, and going to the current
  // one starts it afresh. Leaving the guide gives back a scene of the learner's own that it replaced.
  const std::vector<GuideStep>& guide() const { return guide_of(desk()); }
  int step_number() const { return step_number_of(desk()); }
  const GuideStep* step() const { return step_of(desk()); }
  void go_to_step(int number);
  // Of the lab's own lesson; nothing happens under a teacher's guide.
  void go_to_step(const std::string& id) {
    if (view().text("guide").empty()) go_to_step(position_in(guide(), id));
  }
  bool step_fits() const { return step() == nullptr || step()->fits(params()); }
  // The trace, if the step's words may quote it.
  const Trace* quoted_trace() const;
  // What the learner should know beside the step's own words.
  std::optional<Message> step_remark() const;
  // Once solved, an exercise stays so.
  Words exercises(const Lab& of) const;
  const std::set<std::string>& solved() const { return solved_; }
  bool is_solved(const GuideStep& step) const { return solved_.contains(step.exercise); }
  void mark_solved(const std::string& id);
  // For the step's question. Throws a Refusal, which is no try, if it is no answer at all.
  void answer(const std::string& typed);
  bool may_answer() const;
  // By the exercise's id.
  const std::map<std::string, Attempt>& attempts() const { return attempts_; }
  void keep_attempt(const std::string& id, Attempt attempt);
  // The exercise is then neither tried nor solved.
  void forget_attempt(const std::string& id);
  // Whether a homework's exercise is solved, or its one try is spent.
  bool is_finished(const GuideStep& step) const;

  // Null unless the guide is one.
  const Homework* homework() const { return view().text("guide").empty() ? nullptr : guide().front().homework.get(); }
  // Who is doing it. It is in no link.
  const std::string& student() const { return student_; }
  // As the student types it. If it corrects a letter of the last name, the work and its numbers stay.
  void set_student(const std::string& student);
  // For work that was begun under another name, whose numbers it keeps.
  void take_student(const std::string& student, const std::string& began_as);
  // As it was stored.
  void restore_student(const std::string& student, FormerNames former);
  const FormerNames& former_names() const { return former_names_; }
  // The name that a scene's homework is read for: the student's, or a former one that has more of the work.
  std::string work_name(const Scene& scene) const;
  // Chooses that name again, after attempts have come from elsewhere.
  void look_for_work();
  // Whether the student has tried any exercise of the open homework.
  bool has_work() const;
  // The last name, if that has work here and the new one has none. The student may claim it.
  std::string unclaimed_name() const;
  // One of a Card's actions.
  void run_homework_action(const std::string& action);
  // Whether the platform has the work after a reload, and whether a file has it as it now stands.
  bool keeps_work() const { return keeps_work_; }
  void set_keeps_work(bool keeps);
  bool is_saved() const { return is_saved_; }
  void note_saved();
  // Gives each lab that it has been in its own lesson back. The work is kept.
  void close_homework();
  // A course platform has named the student, and takes the marks.
  bool in_course = false;
  // A page of its own has the lessons to go back to.
  bool may_close_homework = false;

  // The scene that a graded page was handed out on, which solves no exercise.
  std::optional<Params> unearned;

  // Computes for about `budget`. True if a new trace arrived.
  bool work(Milliseconds budget);
  // However long it takes. Throws a Refusal if the work fails, or must wait for a model that runs elsewhere.
  const Trace& finish();
  // Whether details that can wait are still being worked out.
  bool has_wishes() const;
  bool up_to_date() const { return scheduler_.has_trace_of(params()); }
  bool is_behind() const { return !up_to_date() && scheduler_.is_slow(); }
  // The trace, if a sentence about the scene may quote it.
  const Trace* current_trace() const { return is_behind() ? nullptr : trace(); }
  Scheduler& scheduler() { return scheduler_; }
  const Scheduler& scheduler() const { return scheduler_; }

 private:
  // What is kept for each lab.
  struct Desk {
    History history;
    Params view;
    Scene start;
    std::optional<Params> set_aside;  // the learner's own, while the guide shows its examples
    // The scenes in which steps were left, by `step_key`.
    std::map<std::string, Params> left;
    // The example that the lesson goes back to, while a step shows that of another language.
    std::optional<std::string> lesson_example;
    // By the language of the example. Each is read when it is first needed.
    mutable std::map<std::string, std::vector<GuideStep>> guides;
  };

  static std::string example_of(const Desk& desk);
  const std::vector<GuideStep>& guide_of(const Desk& desk) const;
  std::string step_key(const GuideStep& step) const { return step.exercise + "/" + example_of(desk()); }
  // Nothing for a step that sets no scene.
  std::optional<Params> scene_on_arrival(const GuideStep& step) const;
  int step_number_of(const Desk& desk) const;
  const GuideStep* step_of(const Desk& desk) const;
  Scene scene_of(const Desk& desk) const;
  // For a guide whose steps are in several labs.
  void take_guide_to(const Lab& lab);
  std::string bare_link() const { return scene_to_link({params(), Params(view_settings())}); }
  const Desk& desk() const { return desks_[current_]; }
  Desk& desk() { return desks_[current_]; }
  void spread_preferences(const Params& view);
  void review_exercise();
  int attempts_under(const std::string& name, const Scene& scene) const;
  void claim_work();
  void disown_work();
  // Forgets the student's name, and their work on the open homework.
  void clear_student();
  void clear_desk(Desk& desk);
  const History& history() const { return desks_[current_].history; }
  History& history() { return desks_[current_].history; }
  void commit(Params params, unsigned gesture);
  void changed();

  std::vector<Desk> desks_;
  int current_ = 0;
  std::set<std::string> solved_;
  std::map<std::string, Attempt> attempts_;
  std::string student_;
  FormerNames former_names_;
  struct {
    std::string name;
    std::optional<std::string> homework;  // the id of one that it has work in
  } previous_;
  bool keeps_work_ = false;
  bool is_saved_ = false;
  // The exercise and the scene that were last checked.
  std::optional<std::pair<std::string, Params>> reviewed_;
  unsigned gesture_ = 0;
  bool is_dragging_ = false;
  int revision_ = 0;
  bool under_way_ = false;  // the first frame has come

  int replacements_ = 0;
  Scheduler scheduler_;
  std::shared_ptr<const Trace> before_edit_;
};

// Whether the card offers its step's link. A teacher's steps need none, since their numbers are those on the card.
bool has_link(const Workspace& workspace);

}  // namespace dikkat
