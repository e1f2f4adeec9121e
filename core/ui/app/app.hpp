// The whole canvas. A shell feeds ImGui its input, calls `frame`, and renders ImGui's draw data.
#pragma once

#include "labs/shared/own_model.hpp"
#include "ui/context/motion.hpp"
#include "ui/map/map_model.hpp"
#include "ui/page/page.hpp"

namespace dikkat {

class App {
 public:
  // An ImGui context must be current, with `load_fonts` called on it.
  // A frame computes for about `work_per_frame`, and leaves the rest to the next.
  explicit App(Platform& platform, Milliseconds work_per_frame = Milliseconds(10));

  LearnerSession& session() { return session_; }
  Workspace& workspace() { return workspace_; }
  Playback& playback() { return playback_; }
  // Those of what is on screen: the map's drawing while the map is open, and otherwise the learner's own.
  LearnerSession& shown_session() { return map() != nullptr ? map()->shown().session : session_; }
  Workspace& shown_workspace() { return shown_session().workspace; }
  Playback& shown_playback() { return map() != nullptr ? map()->shown().playback : playback_; }
  Input& input() { return input_; }
  bool is_typing() const { return editor_.is_open(); }
  const Theme& theme() const;
  std::string language() const;
  // The packs that the scene needs and that have not been loaded: resources.hpp.
  Words missing_packs() const;
  Messages messages() const { return Messages(language(), workspace_.lab().id); }

  // Throws a Refusal and changes nothing if the scene is not valid.
  void load(const Scene& scene);
  // Shows why a scene could not be opened.
  void alert(const Refusal& refusal);
  std::string alert_text() const { return notice_bar_.alert ? messages()(*notice_bar_.alert) : ""; }
  // Shows a message until it is dismissed.
  void tell(std::optional<Message> message);
  // Counts every change to the scene, the trace, the map or that message.
  int revision() const { return session_.revision() + own_changes_ + (map_ ? map_->revision() : 0); }
  // The figure or tensor that the learner last looked at.
  std::string subject() const;
  // The matrix parameter that a pasted table is meant for: the selected one, else the lab's first. May be empty.
  std::string table_target() const;
  // The cell that a click or the keyboard has selected.
  const std::optional<Cell>& pinned_cell() const { return selection_.pinned(); }
  void unpin() { selection_.pin(std::nullopt); }
  // The path for `locate` of a selected part that is no cell. Empty if there is none.
  const Words& picked_part() const { return picked_part_; }

  // The map lies over the current lab, until a lab is entered or its scene is replaced.
  void open_map();
  void close_map();
  // Null unless it is open.
  MapModel* map() const { return map_opened_at_ == workspace_.replacements() ? map_.get() : nullptr; }
  // MapModel::stored, and the way back. The map is made from it when it is first opened.
  Words stored_map() const { return map_ ? map_->stored() : stored_map_; }
  void restore_map(Words links) { stored_map_ = std::move(links); }
  // If the open map has this part in a drawing that is not shown, shows that one and returns true.
  bool reveal_on_map(const Words& path);
  // Opens a lab on the example for the reader's language. If the reader came by a link without such an example, a lab
  // picked `from_menu` opens on its defaults, as that link did.
  void enter(const Lab& lab, bool from_menu = false);
  // In the lab that shows its whole picture, as an edit that can be undone.
  void open_model(const OwnModel& model);
  // Where the learner left it.
  void open_first_hour();

  // The browser has taken the press for a scroll or a pinch. What it changed as a drag is undone.
  void cancel_press();
  // Why the scene could not be computed, or its figures drawn.
  std::optional<Message> failure() const;

  // Takes the queued input, computes what it changed, and leaves the result in ImGui's draw data.
  // After an exception, it draws the page with a message and without its figures.
  void frame(double seconds);
  // Plays and computes as a frame does, and draws nothing.
  void advance(double seconds);
  // Whether frames should go on without new input.
  bool busy() const;

  // In CSS pixels. A frame may change the scroll, to bring something into view.
  float scroll() const { return scroll_; }
  void set_scroll(float scroll) { scroll_ = scroll; }
  float page_height() const { return page_height_; }

  // Scrolls a control or a cell into view. `path` is its name, then indices or an option's name.
  // "cause" and "effect" stand for what the lesson asks the learner to change and to watch.
  std::optional<Rect> locate(const Words& path);
  // The same place, but only if all of it is in sight as the page stands. Nothing is scrolled, unfolded or opened.
  std::optional<Rect> visible(const Words& path);
  // The paths that `path` may stand for, the most exact first.
  std::vector<Words> meanings(const Words& path);

 private:
  std::string wanted_language() const;
  bool lacks_lab_texts(const std::string& language) const;
  void work_and_draw(double seconds);
  void draw_after_failure(Message why);
  // Takes some of the queued input, and builds the page. Unless it is the `last`, it paints only if no input is left.
  void next_pass(bool last);
  // One build of the page. True if another would look different.
  bool pass(bool painting);
  // Null until there is a trace, and after drawing has failed.
  const Layout* current_layout();
  // Tells the workspace of the press or the typing that is under way.
  void note_gesture(bool pressing);
  void play(double seconds);
  // Computes for the lab, and then for the map if it is open.
  void work(Milliseconds budget);
  void draw_lab(Ui& ui);
  void draw_front(Ui& ui);
  void follow_guide(Ui& ui);
  void follow_term();
  void move(const Ui& ui);
  std::optional<Rect> find(const Words& path);
  void take_shortcuts();
  void scroll_by_hand(Ui& ui);
  void settle_scroll(const Ui& ui);

  Platform& platform_;
  Milliseconds work_per_frame_;
  LearnerSession session_{platform_.models()};
  Workspace& workspace_ = session_.workspace;
  Playback playback_{workspace_};
  Memory memory_;
  Input& input_ = memory_.of<Input>();
  Editor& editor_ = memory_.of<Editor>();
  Locator& locator_ = memory_.of<Locator>();
  Selection& selection_ = memory_.of<Selection>();
  Motions& motions_ = memory_.of<Motions>();
  NoticeBar& notice_bar_ = memory_.of<NoticeBar>();
  std::optional<Layout> layout_;  // refers into the workspace, as it was at `layout_revision_`
  int layout_revision_ = 0;
  std::unique_ptr<MapModel> map_;     // made when it is first opened
  std::optional<int> map_opened_at_;  // the workspace's count of replacements
  Words stored_map_;
  Words picked_part_;
  int own_changes_ = 0;
  int failed_revision_ = 0;     // the workspace's, when drawing last failed
  unsigned editing_press_ = 0;  // the last one whose drag changed the scene
  const Lab* lab_drawn_ = nullptr;
  mutable std::string language_shown_;
  std::string step_drawn_;
  std::optional<Cell> guide_cell_;  // the cell that the step points at
  float scroll_ = 0;
  float page_height_ = 0;
  bool unsettled_ = false;
  bool following_ = false;  // the locator seeks a term that was followed
};

}  // namespace dikkat
