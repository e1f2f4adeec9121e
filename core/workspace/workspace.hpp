// Each lab's scene with its undo history, and the trace of the lab that is open.
#pragma once

#include "format/scene.hpp"
#include "workspace/history.hpp"
#include "workspace/scheduler.hpp"

namespace dikkat {

class Workspace {
 public:
  explicit Workspace(ModelLibrary* models = nullptr);

  // Of the open lab.
  const Lab& lab() const { return params().lab(); }
  const Params& params() const { return history().current(); }
  const Params& view() const { return labs_[current_].view; }
  // The scene that the lab was last started on: a link's, an example, or its defaults.
  const Scene& start() const { return labs_[current_].start; }
  // The same of any lab.
  const Params& params_of(const Lab& of) const;
  const Params& view_of(const Lab& of) const;
  const Scene& start_of(const Lab& of) const;

  // Goes up with every change to a scene or the trace.
  int revision() const;
  // Goes up when the scene is replaced whole: by a link, a step, Undo or another lab.
  int replacements() const { return replacements_; }

  void open(const Lab& lab);
  // Opens the scene's lab on it. This knows nothing of guides: a scene that may name a step goes to Lesson::load.
  void load(const Scene& scene);
  // Makes `example` the open lab's scene and its start.
  void start_on(const Params& example);
  void set_start(Scene start);
  // Gives the scene's lab that scene and no undo history, without opening it.
  void restore(const Scene& scene, Scene start);
  // The language, the theme and the like are set in every lab, and the other settings in this one.
  void set_view(const std::string& name, Value value);
  void replace_view(const Lab& of, Params view);

  // Each edit either takes effect or throws a Refusal and changes nothing.
  void replace(Params params);
  void set(const std::string& name, const Value& value);
  void type(const std::string& name, const std::string& text);
  void set_all(const std::vector<std::pair<std::string, Value>>& values);
  void set_cell(const Cell& cell, float value);
  // What a cell of an editable tensor takes.
  Parameter cell_rules(const Tensor& tensor) const;
  // Writes `block` over an input, from `corner` on. It must fit.
  void set_block(const Cell& corner, const Matrix& block);
  void type_cell(const Cell& cell, const std::string& text);
  void revert(const std::string& name);
  // Sets a parameter without adding an undo step.
  void amend(const std::string& name, const Value& value) { amend(lab(), name, value); }
  void amend(const Lab& of, const std::string& name, const Value& value);

  // Edits made under one gesture, such as a drag or the typing in one field, are one undo step. 0 ends the gesture.
  void set_gesture(unsigned gesture, bool typing = false) {
    gesture_ = gesture;
    is_dragging_ = gesture != 0 && !typing;
  }
  void outside_gesture(const std::function<void()>& edit) {
    const unsigned gesture = std::exchange(gesture_, 0);
    edit();
    gesture_ = gesture;
  }
  bool is_dragging() const { return is_dragging_; }
  bool can_undo() const { return history().can_undo(); }
  bool can_redo() const { return history().can_redo(); }
  void undo();
  void redo();

  // The last finished trace of the open lab. Null until there is one.
  const Trace* trace() const { return scheduler_.trace().get(); }
  int trace_revision() const { return scheduler_.trace_revision(); }
  // The trace before the latest edit, to show what that edit moved. Null if the last change was no edit.
  const Trace* trace_before_edit() const { return before_edit_.get(); }
  void forget_trace_before_edit() { before_edit_ = nullptr; }
  // The trace's notices, and what the latest edit has made the workspace drop.
  std::vector<Notice> notices() const;

  // Computes for about `budget`. True if a new trace arrived.
  bool work(Milliseconds budget);
  // However long it takes. Throws a Refusal if the work fails, or must wait for a model that runs elsewhere.
  const Trace& finish();
  // Whether details that can wait are still being worked out.
  bool is_filling_in() const { return scheduler_.is_filling_in(params()); }
  bool up_to_date() const { return scheduler_.has_trace_of(params()); }
  // Whether the trace has been out of date for long enough to tell the learner.
  bool is_behind() const { return !up_to_date() && scheduler_.is_slow(); }
  // The trace, or null while it is behind.
  const Trace* current_trace() const { return is_behind() ? nullptr : trace(); }
  Scheduler& scheduler() { return scheduler_; }
  const Scheduler& scheduler() const { return scheduler_; }

 private:
  struct LabState {
    History history;
    Params view;
    Scene start;
  };

  const History& history() const { return labs_[current_].history; }
  History& history() { return labs_[current_].history; }
  void share_preferences(const Params& view);
  void commit(Params params, unsigned gesture);
  void repair(const Notice& notice);
  void note_change();
  void note_replacement();

  std::vector<LabState> labs_;  // in the order of `labs()`
  int current_ = 0;
  unsigned gesture_ = 0;
  bool is_dragging_ = false;
  bool has_computed_ = false;
  int revision_ = 0;
  int replacements_ = 0;
  Scheduler scheduler_;
  std::shared_ptr<const Trace> before_edit_;
  std::optional<Params> edited_from_;  // nothing if the scene was last replaced whole
  std::optional<Notice> repair_notice_;
  unsigned repaired_in_ = 0;  // a gesture
};

}  // namespace dikkat
