#include "ui/app/app.hpp"

#include <algorithm>

#include "resources.hpp"
#include "text/numbers.hpp"
#include "ui/draw/canvas_surface.hpp"
#include "ui/figures/common.hpp"
#include "ui/map/map.hpp"
#include "ui/page/details.hpp"
#include "ui/stage/shown_layout.hpp"
#include "ui/widgets/passage.hpp"
#include "ui/widgets/scroll_bar.hpp"
#include "workspace/guide/examples.hpp"
#include "workspace/session/course.hpp"

namespace dikkat {
namespace {

constexpr int kMostPasses = 6;

}  // namespace

App::App(Platform& platform, Milliseconds work_per_frame) : platform_(platform), work_per_frame_(work_per_frame) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.ConfigMacOSXBehaviors = false;
  io.MouseDoubleClickMaxDist = 12;
  io.MouseDoubleClickTime = 0.4F;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowMinSize = {1, 1};
  style.WindowBorderHoverPadding = 1;
  style.CircleTessellationMaxError = 0.1F;
  imgui::disable_window_switcher();
}

const Theme& App::theme() const {
  const std::string& choice = workspace_.view().text("theme");
  return choice == "dark" || (choice == "auto" && platform_.prefers_dark()) ? dark_theme() : light_theme();
}

// Until the wanted language has been loaded, the page uses one that has.
std::string App::language() const {
  std::string wanted = wanted_language();
  if (has_pack(wanted) && (language_shown_.empty() || !lacks_lab_texts(wanted))) language_shown_ = std::move(wanted);
  return language_shown_.empty() ? *std::ranges::find_if(languages(), has_pack) : language_shown_;
}

bool App::lacks_lab_texts(const std::string& language) const {
  const bool is_front_page = map() != nullptr && map()->workspace().lab().id == kMapEntries.front().lab;
  return !is_front_page && !has_pack(labs_pack(language));
}

Words App::missing_packs() const {
  Words packs{wanted_language()};
  if (lacks_lab_texts(wanted_language())) packs.push_back(labs_pack(wanted_language()));
  if (map() == nullptr && is_at_step(workspace_.view()))
    packs.insert(packs.end(), {lesson_pack(wanted_language()), "code"});
  if (workspace_.lab().needs_recordings(workspace_.params())) packs.push_back(workspace_.lab().id);
  if (const Workspace* drawn = map() != nullptr ? &map()->workspace() : nullptr) {
    if (drawn->lab().needs_recordings(drawn->params())) packs.push_back(drawn->lab().id);
  }
  std::erase_if(packs, has_pack);
  return packs;
}

std::string App::wanted_language() const {
  const std::string& choice = workspace_.view().text("lang");
  if (choice != "auto") return choice;
  for (const std::string& tag : split(platform_.preferred_language(), ',')) {
    if (std::ranges::count(languages(), tag.substr(0, 2)) > 0) return tag.substr(0, 2);
  }
  return languages().front();
}

void App::load(const Scene& scene) {
  editor_.close();
  workspace_.set_gesture(0);
  session_.lesson.load(scene);
  if (&workspace_.lab() == lab_drawn_) editor_.forget_all();
  notice_bar_.alert.reset();
  step_drawn_.clear();
}

void App::open_map() {
  if (!map_) {
    map_ = std::make_unique<MapModel>(platform_.models());
    map_->restore(stored_map_);
  }
  playback_.pause();
  map_opened_at_ = workspace_.replacements();
  ++own_changes_;
}

void App::close_map() {
  if (map_) map_->shown().playback.pause();
  if (std::exchange(map_opened_at_, std::nullopt)) ++own_changes_;
}

void App::enter(const Lab& lab, bool from_menu) {
  const bool came_by_link = !map_ && example_language(workspace_.start().params) != language_info(language()).examples;
  MapDrawing* drawn = map() != nullptr && &map()->workspace().lab() == &lab ? &map()->shown() : nullptr;
  close_map();
  if (from_menu && came_by_link && !session_.lesson.in_first_hour() && !is_first_hour(workspace_.view_of(lab)))
    return workspace_.open(lab);
  session_.lesson.enter(lab, language());
  if (drawn == nullptr || session_.lesson.homework() != nullptr) return;
  const Params carried = drawn->carried_into(workspace_.params());
  if (carried == workspace_.params()) return;
  if (const GuideStep* step = session_.lesson.step(); step != nullptr && !step->fits(carried))
    session_.lesson.go_to_step(0);
  workspace_.replace(carried);
}

void App::open_model(const OwnModel& model) {
  close_map();
  editor_.close();
  workspace_.open(lab_for(model.use));
  if (session_.lesson.step() != nullptr && session_.lesson.homework() == nullptr) session_.lesson.go_to_step(0);
  workspace_.set_all(settings_for(model, workspace_.params()));
  scroll_ = 0;
}

void App::open_first_hour() {
  close_map();
  go_on_with_first_hour(session_, language());
}

bool App::reveal_on_map(const Words& path) {
  if (map() == nullptr || path.empty() || map()->workspace().lab().id == kMapWithParts) return false;
  const std::string part = path.size() > 1 && path.front() == "map" ? split(path[1], '.').front() : "";
  if (path != Words{"source"} && part != "next-word" && part != "another" && lab_of_part(part) == nullptr) return false;
  map()->show(kMapWithParts);
  selection_.pin(std::nullopt);
  MapDrawing& drawing = map()->shown();
  while (drawing.workspace.trace() == nullptr && drawing.busy()) drawing.work(work_per_frame_, language());
  return true;
}

void App::play(double seconds) {
  shown_playback().reduced_motion = playback_.reduced_motion;
  shown_playback().tick(std::min(seconds, 0.1));
}

void App::work(Milliseconds budget) {
  session_.work(budget);
  // The engine takes one request at a time, and the lab's comes before the map's.
  const bool unfinished = !workspace_.up_to_date() || workspace_.is_filling_in();
  if (workspace_.lab().uses_models && unfinished && !workspace_.scheduler().paused()) return;
  // Where drawing is slow, 10 ms a frame would leave the map in training for a minute.
  const Milliseconds half_a_frame(std::min(ImGui::GetIO().DeltaTime * 500, 50.0F));
  if (map() != nullptr) map()->shown().work(std::max(budget, half_a_frame), language());
}

void App::alert(const Refusal& refusal) {
  close_map();
  tell(Message{"app.not-opened", {}, std::make_shared<const Message>(refusal.message())});
}

void App::tell(std::optional<Message> message) {
  notice_bar_.alert = std::move(message);
  ++own_changes_;
}

std::string App::subject() const {
  const std::optional<Cell>& pinned = selection_.pinned();
  if (!memory_.of<Figures>().last_clicked.empty()) return memory_.of<Figures>().last_clicked;
  if (pinned) return pinned->tensor;
  const Layout layout = whole_layout(*workspace_.trace(), workspace_.params());
  for (const Figure* figure : layout.figures()) {
    if (figure->fills_stage()) return figure->name;
  }
  return layout.suggestion ? layout.suggestion->tensor : "";
}

std::string App::table_target() const {
  const std::optional<Cell>& shown = selection_.aimed_at();
  const Tensor* tensor = shown && workspace_.trace() != nullptr ? workspace_.trace()->find(shown->tensor) : nullptr;
  if (tensor != nullptr && tensor->is_input()) return tensor->parameter;
  const auto first = std::ranges::find_if(workspace_.lab().parameters, &Parameter::is_table);
  return first == workspace_.lab().parameters.end() ? "" : first->name;
}

void App::advance(double seconds) {
  play(seconds);
  work(work_per_frame_);
  unsettled_ = false;
  motions_.finish();
}

bool App::busy() const {
  return unsettled_ || workspace_.is_filling_in() || motions_.under_way() ||
         (map() != nullptr && map()->shown().busy()) || !playback_.playing().empty() ||
         (!workspace_.up_to_date() && !workspace_.scheduler().paused() && Scheduler::can_start(workspace_.params()));
}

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

// Points at what the current step speaks of, once its scene has been computed.
void App::follow_guide(Ui& ui) {
  Locator& locator = locator_;
  if (!locator.for_guide() && !locator.path().empty()) return;  // `locate` is at work
  const GuideStep* step = shows_part(workspace_.view(), "guide") ? session_.lesson.step() : nullptr;
  const std::string name = workspace_.lab().id + (step != nullptr ? "/" + step->lesson + "/" + step->id : "");
  if (std::exchange(memory_.of<GuideCard>().step, name) != name) {
    memory_.of<GuideCard>() = {name};
    memory_.of<Reader>() = {};
    memory_.of<OpenTerm>() = {};
    editor_.forget("answer");
  }
  if (!memory_.of<Reader>().subject.empty() && input_.key(ImGuiKey_Escape)) memory_.of<Reader>() = {};
  const bool arrived = name != step_drawn_;
  if (arrived && !workspace_.up_to_date()) {
    locator.stop();
    return;
  }
  // Heights settle over a few passes, and the scrolling follows them until they do.
  const bool settling = locator.revealing && locator.for_guide() && unsettled_;
  const bool missed = settling && !locator.found() && step != nullptr && !step->point.empty();
  if (missed) memory_.of<Sidebar>().unfolded = workspace_.params().has(step->point.front());
  locator.search(step != nullptr ? step->point : Words(), true);
  locator.revealing = arrived || settling;
  if (!arrived) return;
  step_drawn_ = name;
  if (step != nullptr) scroll_ = 0;
  ui.requests.another_pass = true;
  if (step == nullptr) return;
  selection_.pin(std::nullopt);
  const Tensor* tensor = step->point.empty() ? nullptr : workspace_.trace()->find(step->point.front());
  const std::optional<Index> at =
      tensor != nullptr ? tensor->index_of(parse_indices(std::span(step->point).subspan(1))) : std::nullopt;
  guide_cell_ = at ? std::optional(Cell{tensor->name, *at}) : std::nullopt;
}

// Brings the cell of a followed term into view, in a folded panel too.
void App::follow_term() {
  if (std::exchange(following_, false)) locator_.stop();
  const std::optional<Cell>& pinned = selection_.pinned();
  if (!selection_.take_followed() || !pinned) return;
  memory_.of<Figures>().last_clicked.clear();
  locator_.search(*pinned);
  following_ = true;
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

std::vector<Words> App::meanings(const Words& path) {
  // The picture of a Transformer has its own button for the map's next word.
  if (map() != nullptr && path == Words{"map", "next-word"} && map()->shown().layout() != nullptr)
    return {{"stream", "write"}, path};
  if (path != Words{"cause"} && path != Words{"effect"}) return {path};
  close_map();
  const Layout* layout = current_layout();
  if (layout == nullptr) return {};
  const Focus focus = focus_of(*layout, shows_part(workspace_.view(), "guide") ? session_.lesson.step() : nullptr);
  // The learner's own sentence may lack the cell that a step names.
  std::vector<Words> paths{path.front() == "cause" ? focus.cause : focus.effect};
  if (paths.front().size() > 1) paths.push_back({paths.front().front()});
  return paths;
}

std::optional<Rect> App::locate(const Words& path) {
  frame(0);
  for (const Words& meant : meanings(path)) {
    if (const std::optional<Rect> found = find(meant)) return found;
  }
  return std::nullopt;
}

std::optional<Rect> App::visible(const Words& path) {
  frame(0);
  if (!ImGui::IsMouseDown(0)) input_.forget_last_click();
  const bool is_of_lab = path == Words{"cause"} || path == Words{"effect"};
  for (const Words& meant : map() != nullptr && is_of_lab ? std::vector<Words>{path} : meanings(path)) {
    locator_.search(meant);
    locator_.revealing = false;
    frame(0);
    const std::optional<Rect> found = locator_.found();
    const bool in_sight = locator_.is_in_sight();
    locator_.stop();
    if (found) return in_sight ? found : std::nullopt;
  }
  return std::nullopt;
}

std::optional<Rect> App::find(const Words& path) {
  if (!ImGui::IsMouseDown(0)) input_.forget_last_click();
  locator_.search(path);
  frame(0);
  if (!locator_.found() && reveal_on_map(path)) frame(0);
  // A name that the map lacks may be one of the lab under it.
  const bool under_map = !locator_.found() && map() != nullptr && !path.empty() && path.front() != "map";
  if (under_map) {
    close_map();
    frame(0);
  }
  if (!locator_.found() && !memory_.of<Sidebar>().unfolded) {
    memory_.of<Sidebar>().unfolded = true;
    frame(0);
    memory_.of<Sidebar>().unfolded = locator_.found().has_value();
  }
  const std::optional<Rect> found = locator_.found();
  locator_.stop();
  if (under_map && !found) open_map();
  return found;
}

}  // namespace dikkat
