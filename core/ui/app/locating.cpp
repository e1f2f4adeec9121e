// Finds a part of the page by its path, for a step of a lesson, a followed term or `locate`.
#include "text/numbers.hpp"
#include "ui/app/app.hpp"
#include "ui/figures/common.hpp"
#include "ui/map/map.hpp"
#include "ui/stage/content.hpp"
#include "ui/widgets/passage.hpp"

namespace dikkat {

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
