// One frame: its passes, and the input that no widget takes.
#include <algorithm>

#include "ui/app/app.hpp"
#include "ui/draw/canvas_surface.hpp"
#include "ui/draw/imgui_internals.hpp"
#include "ui/figures/common.hpp"
#include "ui/map/map.hpp"
#include "ui/page/details.hpp"
#include "ui/stage/shown_layout.hpp"
#include "ui/widgets/scroll_bar.hpp"

namespace dikkat {
namespace {

constexpr int kMostPasses = 6;

}  // namespace

void App::cancel_press() {
  input_.cancel_press();
  if (ImGui::IsMouseDown(0) && std::exchange(editing_press_, 0) == input_.presses()) shown_workspace().undo();
}

std::optional<Message> App::failure() const {
  return notice_bar_.draw_failure && failed_revision_ == session_.revision() ? notice_bar_.draw_failure
                                                                             : workspace_.scheduler().failure();
}

void App::frame(double seconds) {
  try {
    work_and_draw(seconds);
  } catch (const std::bad_alloc&) {
    draw_after_failure({"app.no-memory-to-draw"});
  } catch (const Refusal& refusal) {
    draw_after_failure({"app.not-drawn", {}, std::make_shared<const Message>(refusal.message())});
  } catch (const std::exception& error) {
    draw_after_failure({"app.not-drawn", {{"detail", error.what()}}});
  }
  ImGui::Render();
}

// An immediate-mode widget learns of an edit while the page is half drawn. Building the page again, with the new
// trace, puts the edit and all that follows from it in the same frame.
void App::work_and_draw(double seconds) {
  ImGui::GetIO().DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
  play(seconds);
  motions_.begin_frame(seconds);
  const auto deadline = std::chrono::steady_clock::now() + work_per_frame_;
  for (int passes = 1; passes == 1 || (unsettled_ && passes <= kMostPasses); ++passes) {
    const Milliseconds left = deadline - std::chrono::steady_clock::now();
    // With nothing to compute, `work` only reviews the exercise, which the end of a gesture must not miss.
    if (passes == 1) work(left);
    if (passes > 1 && (left > Milliseconds() || workspace_.up_to_date())) session_.work(left);
    // The map's picture follows an edit in the same frame too.
    if (passes > 1 && left > Milliseconds() && map() != nullptr && !workspace_.lab().uses_models &&
        map()->workspace().lab().uses_models)
      map()->workspace().work(left);
    next_pass(passes == kMostPasses);
  }
}

void App::draw_after_failure(Message why) {
  layout_.reset();
  close_map();
  playback_.pause();
  failed_revision_ = session_.revision();
  notice_bar_.draw_failure = std::move(why);
  next_pass(true);
}

void App::next_pass(bool last) {
  if (imgui::is_within_frame()) {
    ImGui::EndFrame();
    ImGui::GetIO().DeltaTime = 1e-4F;
  }
  const bool painting = !imgui::has_queued_input() || last;
  ImGui::NewFrame();
  unsettled_ = pass(painting) || !painting || imgui::has_queued_input();
}

bool App::pass(bool painting) {
  // The map keeps its refused text and its scrolling apart from every lab's.
  const Lab& page = map() != nullptr ? view_settings() : workspace_.lab();
  if (std::exchange(lab_drawn_, &page) != &page) {
    selection_.pin(std::nullopt);
    editor_.visit(page);
    memory_.of<Figures>().last_clicked.clear();
    scroll_ = 0;
  }
  if (failed_revision_ != session_.revision()) notice_bar_.draw_failure.reset();
  CanvasSurface canvas(platform_);
  CanvasSurface background(platform_, ImGui::GetBackgroundDrawList());
  NullSurface nothing;
  const auto if_painting = [&](Surface& surface) -> Surface& { return painting ? surface : nothing; };
  Painter paint(if_painting(canvas));
  Painter backdrop(if_painting(background));
  Ui ui{{session_, workspace_, memory_, language(), messages(), {{0, 0}, ImGui::GetIO().DisplaySize}},
        playback_,
        platform_,
        paint,
        backdrop,
        theme()};
  const int revision = this->revision();
  const float scroll = scroll_;

  input_.begin_pass();
  map() != nullptr ? draw_front(ui) : draw_lab(ui);
  if (!platform_.scrolls_page()) scroll_by_hand(ui);
  move(ui);
  picked_part_ = ui.places.picked;
  if (const std::optional<int> step = ui.requests.step_to_open) session_.lesson.go_to_step(*step);
  if (const Lab* lab = ui.requests.lab_to_open) enter(*lab, ui.requests.from_menu);
  if (!ui.requests.step_there.empty()) session_.lesson.go_to_step(ui.requests.step_there);
  if (ui.requests.first_hour_to_open) open_first_hour();
  if (ui.requests.door_to_open) session_.lesson.open_door(language());
  if (ui.requests.takes_way_back) session_.lesson.take_way_back();
  session_.assignment.run_action(ui.requests.homework_action);
  if (ui.requests.map_to_open) open_map();
  settle_scroll(ui);
  input_.end_pass();
  editor_.end_pass();
  // The gesture stays set between passes, while the workspace computes.
  note_gesture(Input::anything_held());

  const bool asked = ui.requests.another_pass;
  const bool typed = editor_.take_changed();
  return asked || following_ || typed || this->revision() != revision || scroll_ != scroll || selection_.unsettled() ||
         input_.focus_moved() || ImGui::IsMouseReleased(0);
}

void App::draw_lab(Ui& ui) {
  const int revision = session_.revision();
  if (ImGui::IsMouseClicked(0)) memory_.of<DragPreview>().trace_at_press = workspace_.trace_revision();
  follow_term();
  follow_guide(ui);
  locator_.begin_pass();
  note_gesture(Input::anything_held() || ImGui::IsMouseClicked(0) || ImGui::IsMouseReleased(0));
  const Layout* layout = current_layout();
  selection_.begin_pass(layout != nullptr ? workspace_.trace() : nullptr, workspace_.trace_revision(),
                        session_.lesson.step() != nullptr ? guide_cell_ : std::nullopt);

  page_height_ = draw_page(ui, layout, std::round(scroll_));
  if (input_.press().is_drag() && session_.revision() != revision) editing_press_ = input_.presses();
  workspace_.set_gesture(0);
  take_shortcuts();
}

void App::draw_front(Ui& ui) {
  MapDrawing& drawing = map()->shown();
  const int revision = drawing.workspace.revision();
  follow_term();
  if (locator_.for_guide()) locator_.stop();
  locator_.begin_pass();
  note_gesture(Input::anything_held() || ImGui::IsMouseClicked(0) || ImGui::IsMouseReleased(0));
  selection_.begin_pass(drawing.layout() != nullptr ? drawing.workspace.trace() : nullptr,
                        drawing.workspace.trace_revision(), std::nullopt);

  page_height_ = draw_map(ui, *map(), std::round(scroll_));
  if (input_.press().is_drag() && drawing.workspace.revision() != revision) editing_press_ = input_.presses();
  drawing.workspace.set_gesture(0);
  take_shortcuts();
}

void App::note_gesture(bool pressing) {
  if (pressing) return shown_workspace().set_gesture(2 * input_.presses());
  shown_workspace().set_gesture(editor_.is_open() ? 2 * editor_.serial() + 1 : 0, true);
}

const Layout* App::current_layout() {
  if (workspace_.trace() == nullptr || notice_bar_.draw_failure) return nullptr;
  if (std::exchange(layout_revision_, session_.revision()) != session_.revision() || !layout_)
    layout_.emplace(make_layout(*workspace_.trace(), workspace_.params(), workspace_.view()));
  return &*layout_;
}

void App::move(const Ui& ui) {
  const bool plays_on = !shown_playback().playing().empty() && !motions_.flow.progress();
  const bool steps_on = ui.requests.step_to_open > session_.lesson.step_number();
  if ((plays_on || steps_on || ui.requests.shows_flow) && !playback_.reduced_motion) motions_.flow.start();
  if (Input::anything_held() && input_.press().is_drag()) motions_.finish();
}

void App::take_shortcuts() {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.KeyCtrl && !io.KeySuper) return;
  if (input_.key(ImGuiKey_V)) platform_.run_command("paste", "");
  const bool z = input_.key(ImGuiKey_Z);
  if (!z && !input_.key(ImGuiKey_Y)) return;
  if (z && !io.KeyShift) {
    editor_.undo(shown_workspace());
  } else {
    editor_.replace_scene(shown_workspace(), [&] { shown_workspace().redo(); });
  }
}

void App::scroll_by_hand(Ui& ui) {
  const float visible = ui.viewport.height();
  if (page_height_ <= visible) return;
  scroll_ += input_.take_wheel().y;
  const float page = ui.is_presenting() ? 0 : visible * 0.7F;
  if (input_.key(ImGuiKey_PageDown)) scroll_ += page;
  if (input_.key(ImGuiKey_PageUp)) scroll_ -= page;

  const Rect track(ui.viewport.max.x - 12, ui.last_height("top") + 2, ui.viewport.max.x, visible - 2);
  const Layer layer(ui, "scroll bar", track);
  scroll_bar(ui, "scroll-bar", "", track, visible, page_height_, scroll_);
}

void App::settle_scroll(const Ui& ui) {
  const std::optional<Rect>& target = ui.requests.to_reveal;
  if (target) {
    const Rect free = inset(uncovered(ui, *target), 0, 10);
    // If it is too tall to show whole, its top is shown.
    // A step scrolls from the top no further than it must, also when its heights shrink as they settle.
    const float least = locator_.revealing && locator_.for_guide() ? -scroll_ : 0;
    scroll_ += std::round(std::min(std::max(least, target->max.y - free.max.y), target->min.y - free.min.y));
  }
  if (ui.requests.top_to_show) scroll_ = 0;
  // A browser clamps its own scrolling, and may overshoot on purpose.
  if (target || !platform_.scrolls_page())
    scroll_ = std::clamp(scroll_, 0.0F, std::max(0.0F, page_height_ - ui.viewport.height()));
}

}  // namespace dikkat
