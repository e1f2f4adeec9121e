// What is open: the scene, its language, the map and the message.
#include "ui/app/app.hpp"

#include <algorithm>

#include "resources.hpp"
#include "ui/draw/imgui_internals.hpp"
#include "ui/figures/common.hpp"
#include "ui/stage/shown_layout.hpp"
#include "workspace/guide/examples.hpp"
#include "workspace/session/course.hpp"

namespace dikkat {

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

}  // namespace dikkat
