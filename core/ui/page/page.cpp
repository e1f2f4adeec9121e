#include "ui/page/page.hpp"

#include <algorithm>

#include "ui/page/details.hpp"
#include "ui/stage/shown_layout.hpp"
#include "ui/widgets/control_plan.hpp"
#include "ui/widgets/menu.hpp"
#include "ui/widgets/part.hpp"

namespace dikkat {
namespace {

constexpr float kColumnWidth = 292;
// A host page sizes an iframe to our content, so in an iframe the layout uses this height and not the viewport's.
constexpr float kFramedScreen = 700;
// What a phone keeps free under the stage, for the lesson and the inspector.
constexpr float kLeastFoot = 168;

// On a lower screen, a lesson under the stage would leave it too little height.
constexpr float kLeastForWide = 700;

struct WideLabs {
  std::map<std::string, bool> by_lab;
};

struct FirstScreen {
  Point size;
};

// A phone on its side has no room for a sheet.
bool has_column(const Ui& ui) {
  return !ui.narrow() || (!ui.platform.is_framed() && ui.viewport.width() >= 640 && ui.viewport.height() < 480);
}

// The sidebar scrolls with the page until its top reaches the header, and then stays. A tall one stays once its bottom
// is in view.
float draw_sticky_sidebar(Ui& ui, const std::vector<const Parameter*>& controls, Point origin, float width) {
  const float gap = card_gap(ui);
  const float bottom = ui.viewport.max.y - gap - ui.last_height("notice bar");
  const float resting = std::min(ui.last_height("over settings") + gap, bottom - ui.last_height("sidebar"));
  const float top = std::max(origin.y, resting);
  ui.sticky_shift = top - origin.y;
  const float height = draw_part(ui, "controls", top, [&] {
    return draw_sidebar(ui, controls, {origin.x, top}, width, ui.platform.is_framed() ? 0 : bottom - top);
  });
  ui.sticky_shift = 0;
  ui.report_height("sidebar", height);
  return height;
}

// Figures chosen with `show` are enlarged on a stage. In an iframe, or with whole panels, there is no stage.
std::vector<StageContent> candidates_on_page(const Ui& ui, const Layout& layout, const Focus& focus) {
  const Params& view = ui.workspace.view();
  const Words& shown = view.words("show");
  if (shown.empty()) return candidates_for(layout, focus);
  const bool has_panel = std::ranges::any_of(shown, [](const std::string& part) { return part.starts_with("panel."); });
  if (has_panel || ui.platform.is_framed() || layout.panels.empty()) return {};
  return {content_of_all(layout, sidebar_controls(ui.params(), view, &layout))};
}

DrawnStage draw_first_screen(Ui& ui, const Layout& layout, const Focus& focus, std::vector<StageContent> candidates,
                             Point origin, Point size) {
  if (candidates.empty()) return {};
  const float most_zoom = ui.workspace.view().words("show").empty() ? std::max(1.1F, size.x / 490) : 3;
  return draw_stage(ui, layout, focus, std::move(candidates), origin, {floored(size), 1, most_zoom});
}

// Returns where the page ends on the screen.
float draw_workbench(Ui& ui, const Layout* layout, const Focus& focus, float scroll) {
  const Params& view = ui.workspace.view();
  const float gap = card_gap(ui);
  const bool has_lesson = shows_part(view, "guide");
  std::vector<const Parameter*> controls = sidebar_controls(ui.params(), view, layout);
  std::vector<StageContent> candidates =
      layout != nullptr ? candidates_on_page(ui, *layout, focus) : std::vector<StageContent>();
  const bool controls_on_stage = !view.words("show").empty() && !candidates.empty();
  const bool has_settings = (!controls.empty() && !controls_on_stage) || shows_part(view, "examples");
  // On the unscrolled page.
  Rect main(page_margin(ui), ui.last_height("top") + gap, ui.viewport.max.x - page_margin(ui), screen_height(ui) - gap);
  // Until the first trace has come, the page keeps the shape that it had for this lab.
  bool& is_wide = ui.memory.of<WideLabs>().by_lab[ui.workspace.lab().id];
  if (layout != nullptr) is_wide = layout->wide && !candidates.empty();
  const bool lesson_below = is_wide && !ui.narrow() && screen_height(ui) >= kLeastForWide;
  const bool beside = has_column(ui) && (has_lesson || has_settings) && !lesson_below;
  Rect column = beside ? cut_left(main, ui.narrow() ? 250 : kColumnWidth + (main.width() > 1500 ? 48 : 0)) : main;
  if (beside) main.min.x += gap;

  const float notices = beside || ui.platform.is_framed() ? 0 : ui.last_height("notices");
  float sheet = 0;
  if (!has_lesson) ui.report_height("over settings", ui.last_height("top"));
  if (has_lesson && beside) {
    column.min.y += draw_lesson(ui, LessonPlace::kColumn, column.min, column.width(), scroll) + gap;
  } else if (has_lesson && ui.platform.is_framed()) {
    const float band = draw_lesson(ui, LessonPlace::kBand, main.min, main.width(), scroll) + gap;
    main.move_by({0, band});
  } else if (has_lesson && lesson_below) {
    sheet = draw_lesson(ui, LessonPlace::kFoot, main.min, main.width(), scroll);
  } else if (has_lesson) {
    if (!candidates.empty() && !Input::anything_held() && ui.workspace.up_to_date())
      limit_sheet(ui, main.height() - notices - least_stage_height(ui, candidates.back(), main.width()));
    sheet = draw_lesson(ui, LessonPlace::kSheet, main.min, main.width(), scroll);
  }
  const bool keeps_foot = !beside && ui.narrow() && shows_part(view, "inspector") && !ui.platform.is_framed();
  main.max.y -= std::max(sheet + notices, keeps_foot ? kLeastFoot : 0);

  Point cursor = main.min - Point(0, scroll);
  const DrawnStage stage = layout != nullptr
                               ? draw_first_screen(ui, *layout, focus, std::move(candidates), cursor, main.size())
                               : DrawnStage();
  if (stage.height > 0) cursor.y += stage.height + gap;
  std::erase_if(controls, [&](const Parameter* control) { return std::ranges::count(stage.controls, control) > 0; });
  column.min.y -= scroll;
  if (has_settings && beside) {
    column.min.y += draw_sticky_sidebar(ui, controls, column.min, column.width()) + gap;
  } else if (has_settings) {
    cursor.y +=
        draw_part(ui, "controls", cursor.y, [&] { return draw_sidebar(ui, controls, cursor, main.width(), 0); }) + gap;
  }
  if (layout != nullptr) cursor.y += draw_details(ui, *layout, stage, cursor, main.width());
  const Rect footnotes = box(cursor + Point(card_padding(ui), -4), main.width() - 2 * card_padding(ui), 22);
  if (stage.height == 0 && draw_footnotes(ui, footnotes)) cursor.y += 24;
  // Results of an earlier scene are veiled until the new ones arrive.
  // While something plays, the result of the step before is what is being watched.
  if ((ui.workspace.is_behind() || ui.workspace.scheduler().failure()) && !Input::anything_held() &&
      ui.playback.playing().empty()) {
    for (const DrawnRects::OfFigure& place : ui.places.figures)
      ui.paint.fill(place.whole, faded(ui.theme.card, 0.6F), 0);
  }

  const float bar = draw_notice_bar(ui, column.min.x, column.max.x, ui.viewport.max.y - sheet);
  return beside ? std::max(column.min.y + bar, cursor.y) : cursor.y + bar + sheet;
}

}  // namespace

float screen_height(Ui& ui) {
  if (ui.platform.is_framed()) return kFramedScreen;
  Point& kept = ui.memory.of<FirstScreen>().size;
  const Point now = ui.viewport.size();
  const bool passing = now.y > kept.y ? now.y - kept.y < 120 : ui.editor.is_open();
  if (!ui.narrow() || now.x != kept.x || !passing) kept = now;
  return kept.y;
}

Rect uncovered(const Ui& ui, const Rect& place) {
  Rect free({0, ui.last_height("top")}, ui.viewport.max);
  for (const Rect& cover : ui.places.covers) {
    if (cover.max.x <= place.min.x || cover.min.x >= place.max.x) continue;
    if (cover.min.y <= ui.last_height("top")) {
      free.min.y = std::max(free.min.y, cover.max.y);
    } else {
      free.max.y = std::min(free.max.y, cover.min.y);
    }
  }
  return free;
}

float draw_page(Ui& ui, const Layout* layout, float scroll) {
  ui.places = {};
  const Layer page(ui, "page", ui.viewport, true);
  const bool presenting = ui.is_presenting();
  const bool has_header = shows_part(ui.workspace.view(), "header") && !presenting;
  ui.report_height("top", has_header ? kHeaderHeight : 0);
  const GuideStep* step = shows_part(ui.workspace.view(), "guide") ? ui.session.lesson.step() : nullptr;
  const Focus focus = layout != nullptr ? focus_of(*layout, step) : Focus();
  float bottom = presenting ? draw_presentation(ui, layout, focus, scroll) : draw_workbench(ui, layout, focus, scroll);
  if (const std::optional<Rect>& target = ui.locator.found(); target && ui.locator.for_guide() && !ui.places.ringed)
    ui.paint.outline(inset(*target, -3), ui.theme.accent, 10, 2);
  if (layout != nullptr) {
    bottom =
        std::max(bottom, draw_floating_inspector(ui, *layout, focus, bottom, presenting ? presenting_scale(ui) : 1));
    draw_preview(ui, figures_of(*layout, part_at(*layout, focus.effect)));
  }
  // Last, so that Tab comes to the lesson and the stage first.
  if (has_header) draw_header(ui);
  raise_menu();
  draw_reader(ui);
  return std::ceil(bottom + scroll);
}

}  // namespace dikkat
